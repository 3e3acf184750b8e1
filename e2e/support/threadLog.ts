import { activityOf, type Activity } from "../../web/src/protocol/activities.ts";
import { emptyConversation, reduceConversation } from "../../web/src/protocol/conversation.ts";
import type { AgentEvent, EventOf, LoggedEvent } from "../../web/src/protocol/events.ts";
import { readEventBatches } from "../../web/src/protocol/sse.ts";

/** Recorded events, with the questions that tests ask of them. */
export class ThreadLog {
  constructor(readonly logged: LoggedEvent[]) {}

  /** Reads a run to its end, or a thread's feed up to its newest event. */
  static async read(response: Response): Promise<ThreadLog> {
    if (!response.ok) throw new Error(`${response.status}: ${await response.text()}`);
    const newestId = Number(response.headers.get("X-Last-Event-ID") ?? Infinity);
    const logged: LoggedEvent[] = [];
    for await (const batch of readEventBatches(response)) {
      logged.push(...batch);
      if (logged.at(-1)?.id === newestId) break;
    }
    return new ThreadLog(logged);
  }

  static async fetch(shopUrl: string, token: string, threadId: string): Promise<ThreadLog> {
    const connection = new AbortController();
    const response = await fetch(`${shopUrl}/api/threads/${threadId}/events`, {
      headers: { Authorization: `Bearer ${token}` },
      signal: connection.signal,
    });
    return ThreadLog.read(response).finally(() => connection.abort());
  }

  get events(): AgentEvent[] {
    return this.logged.map(({ event }) => event);
  }

  get conversation() {
    return reduceConversation(emptyConversation, this.logged);
  }

  get endings(): string[] {
    return this.conversation.runs.map(({ status }) => status);
  }

  get tools(): string[] {
    return this.ofType("TOOL_CALL_START").map(({ toolCallName }) => toolCallName);
  }

  get steps(): string[] {
    return this.ofType("STEP_STARTED").map(({ stepName }) => stepName);
  }

  get text(): string {
    return this.ofType("TEXT_MESSAGE_CONTENT")
      .map(({ delta }) => delta)
      .join("");
  }

  get verdicts(): string[] {
    return this.activities("guardrail").map(({ stage, verdict }) => `${stage} ${verdict}`);
  }

  get sourceIds(): string[] {
    return this.activities("sources").flatMap(({ items }) => items.map(({ id }) => id));
  }

  ofType<Type extends AgentEvent["type"]>(type: Type): EventOf<Type>[] {
    return this.events.filter((event): event is EventOf<Type> => event.type === type);
  }

  activities<Type extends Activity["activityType"]>(type: Type) {
    return this.conversation.messages
      .map(activityOf)
      .filter((activity) => activity?.activityType === type)
      .map((activity) => activity?.content as Extract<Activity, { activityType: Type }>["content"]);
  }
}
