import type { Message } from "@ag-ui/core";
import type { AgentEvent, LoggedEvent } from "./events";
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

/** Applies one event of a thread's log. An event that was already applied changes nothing. */
export function reduceConversation(conversation: Conversation, logged: LoggedEvent): Conversation {
  if (logged.id <= conversation.lastEventId) return conversation;
  return {
    messages: reduceMessages(conversation.messages, logged.event),
    state: reduceState(conversation.state, logged.event),
    runs: reduceRuns(conversation.runs, logged),
    lastEventId: logged.id,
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
