import {
  emptyConversation,
  isAnswering,
  reduceConversation,
  type Conversation,
} from "../protocol/conversation";
import type { LoggedEvent } from "../protocol/events";

/** A message that the server has not yet acknowledged. */
export interface Outgoing {
  runId: string;
  messageId: string;
  text: string;
  failure?: { error: unknown };
}

export interface ThreadState {
  conversation: Conversation;
  events: readonly LoggedEvent[];
  /** The id of the newest event when the thread was opened; null until the server has said. */
  historyEnd: number | null;
  outgoing: Outgoing | null;
  /** How many times this tab has sent a message. */
  sentCount: number;
  isReconnecting: boolean;
}

export function initialThreadState(hasHistory: boolean): ThreadState {
  return {
    conversation: emptyConversation,
    events: [],
    historyEnd: hasHistory ? null : 0,
    outgoing: null,
    sentCount: 0,
    isReconnecting: false,
  };
}

export function withEvents(state: ThreadState, batch: LoggedEvent[]): ThreadState {
  const fresh = batch.filter(({ id }) => id > state.conversation.lastEventId);
  const conversation = fresh.reduce(reduceConversation, state.conversation);
  const isAcknowledged = conversation.runs.some(({ id }) => id === state.outgoing?.runId);
  const outgoing = isAcknowledged ? null : state.outgoing;
  return { ...state, conversation, events: [...state.events, ...fresh], outgoing };
}

export function isLoading({ historyEnd, conversation }: ThreadState): boolean {
  return historyEnd === null || conversation.lastEventId < historyEnd;
}

export function isSending({ outgoing }: ThreadState): boolean {
  return outgoing !== null && !outgoing.failure;
}

export function isBusy(state: ThreadState): boolean {
  return isLoading(state) || isSending(state) || isAnswering(state.conversation);
}
