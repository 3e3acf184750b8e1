import type { Message } from "@ag-ui/core";
import { eventsAfter, type AgentEvent, type LoggedEvent } from "./events";
import { reduceMessages } from "./messages";
import { patched } from "./patch";
import { reduceRuns, type Run } from "./runs";

export type AgentState = Readonly<Record<string, unknown>>;

export interface Conversation {
  messages: readonly Message[];
  state: AgentState;
  runs: readonly Run[];
  lastEventId: number;
}

export const emptyConversation: Conversation = {
  messages: [],
  state: {},
  runs: [],
  lastEventId: 0,
};

/** Applies a stretch of a thread's log. Events that were already applied change nothing. */
export function reduceConversation(
  conversation: Conversation,
  batch: readonly LoggedEvent[],
): Conversation {
  const fresh = eventsAfter(conversation.lastEventId, batch);
  const last = fresh.at(-1);
  if (!last) return conversation;
  const events = fresh.map(({ event }) => event);
  return {
    messages: reduceMessages(conversation.messages, events),
    state: events.reduce(reduceState, conversation.state),
    runs: fresh.reduce(reduceRuns, conversation.runs),
    lastEventId: last.id,
  };
}

export function isAnswering({ runs }: Conversation): boolean {
  return runs.at(-1)?.status === "running";
}

/** The action that can be approved now. Whatever run comes next settles it. */
export function openActionId({ runs }: Conversation): string | undefined {
  return runs.at(-1)?.proposes;
}

function reduceState(state: AgentState, event: AgentEvent): AgentState {
  if (event.type === "STATE_SNAPSHOT") return event.snapshot as AgentState;
  return event.type === "STATE_DELTA" ? patched(state, event.delta) : state;
}
