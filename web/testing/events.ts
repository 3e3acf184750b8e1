import type { Action } from "../src/protocol/activities";
import { emptyConversation, reduceConversation } from "../src/protocol/conversation";
import type { AgentEvent, LoggedEvent } from "../src/protocol/events";

export function runStarted(runId: string, question?: string): AgentEvent {
  const asked = { id: `question-${runId}`, role: "user" as const };
  const messages = question === undefined ? [] : [{ ...asked, content: question }];
  const input = { threadId: "thread", runId, messages, tools: [], context: [] };
  return { type: "RUN_STARTED", threadId: "thread", runId, input };
}

/** Starts the run in which the page answers a tool call of its own. */
export function runAnswering(runId: string, toolCallId: string, result: object): AgentEvent {
  const content = JSON.stringify(result);
  const messages = [{ id: `result-${runId}`, role: "tool" as const, toolCallId, content }];
  const input = { threadId: "thread", runId, messages, tools: [], context: [] };
  return { type: "RUN_STARTED", threadId: "thread", runId, input };
}

export function runFinished(runId: string): AgentEvent {
  return { type: "RUN_FINISHED", threadId: "thread", runId };
}

export function textMessage(messageId: string, ...deltas: string[]): AgentEvent[] {
  return [
    { type: "TEXT_MESSAGE_START", messageId, role: "assistant" },
    ...deltas.map((delta) => ({ type: "TEXT_MESSAGE_CONTENT" as const, messageId, delta })),
    { type: "TEXT_MESSAGE_END", messageId },
  ];
}

export function wholeRun(runId: string, question: string, answer: string): AgentEvent[] {
  return [
    runStarted(runId, question),
    ...textMessage(`answer-${runId}`, answer),
    runFinished(runId),
  ];
}

const cancellation: Action = {
  id: "action",
  kind: "cancel",
  orderId: "A-1",
  title: "Cancel order A-1",
  details: [{ label: "Item", value: "1 × Mug" }],
  consequence: "Staff will be asked to cancel it.",
  confirmLabel: "Request cancellation",
  status: "pending",
  note: null,
};

function actionCard(changes: Partial<Action> = {}): AgentEvent {
  const content = { ...cancellation, ...changes };
  return { type: "ACTIVITY_SNAPSHOT", messageId: content.id, activityType: "action", content };
}

export function proposingRun(runId: string, changes: Partial<Action> = {}): AgentEvent[] {
  const interrupts = [{ id: changes.id ?? cancellation.id, reason: "confirmation" }];
  return [
    runStarted(runId, "Cancel A-1"),
    ...textMessage(`offer-${runId}`, "Please confirm."),
    actionCard(changes),
    { type: "RUN_FINISHED", threadId: "thread", runId, outcome: { type: "interrupt", interrupts } },
  ];
}

export function approvingRun(runId: string): AgentEvent[] {
  return [
    runStarted(runId),
    actionCard({ status: "requested", note: "Staff have your request for A-1." }),
    ...textMessage(`outcome-${runId}`, "Staff have your request for A\\-1."),
    runFinished(runId),
  ];
}

export function droppingRun(runId: string, question: string, answer: string): AgentEvent[] {
  const dropped = actionCard({ status: "dropped", note: "Nothing was sent." });
  return wholeRun(runId, question, answer).toSpliced(1, 0, dropped);
}

export function numbered(events: AgentEvent[], firstId = 1): LoggedEvent[] {
  return events.map((event, index) => ({ id: firstId + index, event }));
}

export function conversationOf(events: AgentEvent[]) {
  return reduceConversation(emptyConversation, numbered(events));
}

export function toSse(events: LoggedEvent[]): string {
  return events.map(({ id, event }) => `id: ${id}\ndata: ${JSON.stringify(event)}\n\n`).join("");
}
