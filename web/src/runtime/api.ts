import type { RunAgentInput } from "@ag-ui/core";
import { hasStatus } from "../protocol/errors";
import type {
  Article,
  Opinion,
  ProductDetails,
  Rating,
  ThreadSummary,
} from "../protocol/resources";
import { jsonOf, request } from "./http";
import type { Store } from "./store";
import { declared, type Surroundings } from "./surroundings";
import type { Visitor } from "./visitor";

const EVENT_STREAM = { Accept: "text/event-stream" };

const threadPath = (threadId: string) => `/threads/${encodeURIComponent(threadId)}`;
const ratingPath = (threadId: string, runId: string) =>
  `${threadPath(threadId)}/ratings/${encodeURIComponent(runId)}`;

export function createApi(visitor: Visitor, surroundings: Store<Surroundings>) {
  return {
    article: (id: string) =>
      jsonOf<Article>(visitor.requestOrEnrol(`/articles/${encodeURIComponent(id)}`)),

    product: (id: string) =>
      jsonOf<ProductDetails>(visitor.request(`/products/${encodeURIComponent(id)}`)),

    demoIdentity: async (customerId: string) => {
      const response = request("/demo/identity", { json: { customerId } });
      return (await jsonOf<{ identity: string }>(response)).identity;
    },

    threads: async (): Promise<ThreadSummary[]> => {
      if (!visitor.token.get()) return [];
      try {
        return (await jsonOf<{ threads: ThreadSummary[] }>(visitor.request("/threads"))).threads;
      } catch (error) {
        if (hasStatus(error, 401)) return [];
        throw error;
      }
    },

    startRun: (input: RunAgentInput, signal: AbortSignal) => {
      const json = { ...input, ...declared(surroundings.get()) };
      return visitor.requestOrEnrol("/agent", { json, headers: EVENT_STREAM, signal });
    },

    eventsAfter: (threadId: string, lastEventId: number, signal: AbortSignal) => {
      const cursor = lastEventId ? { "Last-Event-ID": String(lastEventId) } : undefined;
      const headers = { ...EVENT_STREAM, ...cursor };
      return visitor.request(`${threadPath(threadId)}/events`, { headers, signal });
    },

    cancelRun: (threadId: string) =>
      visitor.request(`${threadPath(threadId)}/cancel`, { method: "POST" }),

    withdraw: (threadId: string) =>
      visitor.request(`${threadPath(threadId)}/handoff`, { method: "DELETE" }),

    leaveEmail: (threadId: string, email: string) =>
      jsonOf<{ confirmed: boolean }>(
        visitor.request(`${threadPath(threadId)}/email`, { method: "PUT", json: { email } }),
      ),

    confirmEmail: (threadId: string, code: string) =>
      visitor.request(`${threadPath(threadId)}/email/confirm`, { json: { code } }),

    removeEmail: (threadId: string) =>
      visitor.request(`${threadPath(threadId)}/email`, { method: "DELETE" }),

    seen: (threadId: string, eventId: number) =>
      visitor.request(`${threadPath(threadId)}/seen`, { json: { eventId } }),

    openLink: (token: string) =>
      jsonOf<{ threadId: string }>(visitor.requestOrEnrol("/links", { json: { token } })),

    ratings: (threadId: string) =>
      jsonOf<{ ratings: Rating[] }>(visitor.request(`${threadPath(threadId)}/ratings`)),

    rate: (threadId: string, runId: string, json: Opinion) =>
      jsonOf<Rating>(visitor.request(ratingPath(threadId, runId), { method: "PUT", json })),

    takeRatingBack: (threadId: string, runId: string) =>
      visitor.request(ratingPath(threadId, runId), { method: "DELETE" }),
  };
}

export type Api = ReturnType<typeof createApi>;
