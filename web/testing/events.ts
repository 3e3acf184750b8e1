import { emptyConversation, reduceConversation } from "../src/protocol/conversation";
import type { AgentEvent, LoggedEvent } from "../src/protocol/events";

export function runStarted(runId: string, question: string): AgentEvent {
  const messages = [{ id: `question-${runId}`, role: "user" as const, content: question }];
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

export function numbered(events: AgentEvent[], firstId = 1): LoggedEvent[] {
  return events.map((event, index) => ({ id: firstId + index, event }));
}

export function conversationOf(events: AgentEvent[]) {
  return numbered(events).reduce(reduceConversation, emptyConversation);
}

export function toSse(events: LoggedEvent[]): string {
  return events.map(({ id, event }) => `id: ${id}\ndata: ${JSON.stringify(event)}\n\n`).join("");
}
