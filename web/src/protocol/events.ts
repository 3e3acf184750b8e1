import type { AGUIEvent } from "@ag-ui/core";

// AG-UI types its events with an enum. Plain strings keep its code out of the bundle.
type WithPlainType<Event> = Event extends AGUIEvent
  ? Omit<Event, "type"> & { type: `${Event["type"]}` }
  : never;

export type AgentEvent = WithPlainType<AGUIEvent>;

export type EventOf<Type extends AgentEvent["type"]> = Extract<AgentEvent, { type: Type }>;

/** An event and its place in the thread's log. */
export interface LoggedEvent {
  id: number;
  event: AgentEvent;
}

export function eventsAfter(lastEventId: number, batch: readonly LoggedEvent[]): LoggedEvent[] {
  return batch.filter(({ id }) => id > lastEventId);
}
