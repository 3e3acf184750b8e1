import { emptyConversation, reduceConversation, type Conversation } from "./conversation";
import { eventsAfter, type AgentEvent, type LoggedEvent } from "./events";

/** What a member of staff did. Shoppers never get these. */
export interface Deed {
  action:
    | "claim"
    | "assign"
    | "reply"
    | "note"
    | "resolved"
    | "handed_back"
    | "done"
    | "turned_down"
    | "removed";
  memberName: string;
  text: string | null;
}

/** One run, as staff read it. */
export interface Moment {
  runId: string;
  at?: number;
  /** Of the messages that first appeared in it. */
  messageIds: readonly string[];
  deed?: Deed;
  isAssistantTurn: boolean;
}

export interface Timeline {
  conversation: Conversation;
  moments: readonly Moment[];
}

export const emptyTimeline: Timeline = { conversation: emptyConversation, moments: [] };

export function reduceTimeline(timeline: Timeline, batch: readonly LoggedEvent[]): Timeline {
  const fresh = eventsAfter(timeline.conversation.lastEventId, batch);
  if (fresh.length === 0) return timeline;
  const moments = [...timeline.moments];
  const placed = new Set(timeline.conversation.messages.map(({ id }) => id));
  for (const { event } of fresh) {
    const moment = event.type === "RUN_STARTED" ? begunBy(event) : moments.pop();
    if (!moment) continue;
    const unplaced = messageIdsOf(event).filter((id) => !placed.has(id));
    for (const id of unplaced) placed.add(id);
    moments.push({ ...moment, ...toldBy(event), messageIds: [...moment.messageIds, ...unplaced] });
  }
  return { conversation: reduceConversation(timeline.conversation, fresh), moments };
}

function begunBy({ runId, timestamp }: { runId: string; timestamp?: number }): Moment {
  return { runId, at: timestamp, messageIds: [], isAssistantTurn: false };
}

function messageIdsOf(event: AgentEvent): string[] {
  if (event.type === "RUN_STARTED") return event.input?.messages.map(({ id }) => id) ?? [];
  if (event.type === "TOOL_CALL_START") return [event.parentMessageId ?? event.toolCallId];
  const beginsMessage = event.type === "TEXT_MESSAGE_START" || event.type === "ACTIVITY_SNAPSHOT";
  return beginsMessage ? [event.messageId] : [];
}

function toldBy(event: AgentEvent): Partial<Moment> {
  if (event.type === "STEP_STARTED") return { isAssistantTurn: true };
  const isDeed = event.type === "CUSTOM" && event.name === "staff_action";
  return isDeed ? { deed: event.value as Deed } : {};
}
