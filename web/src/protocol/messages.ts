import type { Message, Metadata, ToolCall } from "@ag-ui/core";
import type { AgentEvent, EventOf } from "./events";
import { MessageList } from "./messageList";
import { patched } from "./patch";

type Messages = readonly Message[];

/** Builds the same messages as the official AG-UI client. Untouched ones keep their identity. */
export function reduceMessages(messages: Messages, events: AgentEvent[]): Messages {
  const list = new MessageList(messages);
  for (const event of events) apply(list, event);
  return list.all;
}

export function textOf(message: Message): string {
  return typeof message.content === "string" ? message.content : "";
}

function apply(list: MessageList, event: AgentEvent): void {
  switch (event.type) {
    case "RUN_STARTED":
      for (const message of event.input?.messages ?? []) list.addIfNew(message);
      break;
    case "TEXT_MESSAGE_START":
      list.addIfNew(emptyText(event));
      appendText(list, event, "");
      break;
    case "TEXT_MESSAGE_CONTENT":
      appendText(list, event, event.delta);
      break;
    case "TEXT_MESSAGE_END":
      appendText(list, event, "");
      break;
    case "TOOL_CALL_START":
      startToolCall(list, event);
      break;
    case "TOOL_CALL_ARGS":
      appendArguments(list, event, event.delta);
      break;
    case "TOOL_CALL_END":
      appendArguments(list, event, "");
      break;
    case "TOOL_CALL_RESULT":
      addInOrder(list, toolResult(event));
      break;
    case "ACTIVITY_SNAPSHOT":
      setActivity(list, event);
      break;
    case "ACTIVITY_DELTA":
      patchActivity(list, event);
      break;
    case "MESSAGES_SNAPSHOT":
      restate(list, event.messages);
  }
}

function attribution({ subagentRunId }: { subagentRunId?: string }) {
  return subagentRunId === undefined ? {} : { subagentRunId };
}

function withMetadata<Target extends { metadata?: Metadata }>(
  target: Target,
  { metadata }: { metadata?: Metadata },
): Target {
  return metadata ? { ...target, metadata: { ...target.metadata, ...metadata } } : target;
}

export function makesCall(message: Message, toolCallId: string): boolean {
  return message.role === "assistant" && !!message.toolCalls?.some(({ id }) => id === toolCallId);
}

function addInOrder(list: MessageList, message: Message): void {
  if (list.has(message.id)) return;
  const isResult = message.role === "tool";
  list.addIfNew(message, isResult ? placeForResult(list.all, message.toolCallId) : undefined);
}

/** A tool result goes with its call, ahead of any text that came in between. */
function placeForResult(messages: Messages, toolCallId: string): number {
  const afterCaller = messages.findLastIndex((message) => makesCall(message, toolCallId)) + 1;
  const nextSpeaker = messages
    .slice(afterCaller)
    .findIndex(({ role }) => role !== "tool" && role !== "activity");
  return afterCaller === 0 || nextSpeaker === -1 ? messages.length : afterCaller + nextSpeaker;
}

function emptyText(event: EventOf<"TEXT_MESSAGE_START">): Message {
  const { messageId, role = "assistant", name } = event;
  const author = name === undefined ? {} : { name };
  return { id: messageId, role, content: "", ...author, ...attribution(event) };
}

function appendText(
  list: MessageList,
  event: { messageId: string; metadata?: Metadata },
  delta: string,
): void {
  list.change(event.messageId, (message) => {
    if (message.role === "activity") return message;
    return withMetadata(delta ? { ...message, content: textOf(message) + delta } : message, event);
  });
}

function startToolCall(list: MessageList, event: EventOf<"TOOL_CALL_START">): void {
  const call = withMetadata<ToolCall>(
    {
      id: event.toolCallId,
      type: "function",
      function: { name: event.toolCallName, arguments: "" },
    },
    event,
  );
  const id = event.parentMessageId ?? event.toolCallId;
  list.addIfNew({ id, role: "assistant", ...attribution(event) });
  list.change(id, (message) =>
    message.role === "assistant"
      ? { ...message, toolCalls: [...(message.toolCalls ?? []), call] }
      : message,
  );
}

function appendArguments(
  list: MessageList,
  event: { toolCallId: string; metadata?: Metadata },
  delta: string,
): void {
  const extend = (call: ToolCall): ToolCall => {
    if (call.id !== event.toolCallId) return call;
    const extended = { ...call.function, arguments: call.function.arguments + delta };
    return withMetadata({ ...call, function: extended }, event);
  };
  const caller = list.all.findLast((message) => makesCall(message, event.toolCallId));
  if (caller?.role !== "assistant") return;
  list.change(caller.id, () => ({ ...caller, toolCalls: caller.toolCalls?.map(extend) }));
}

function toolResult(event: EventOf<"TOOL_CALL_RESULT">): Message {
  const { messageId: id, toolCallId, content } = event;
  const result: Message = { id, role: "tool", toolCallId, content, ...attribution(event) };
  return withMetadata(result, event);
}

function setActivity(list: MessageList, event: EventOf<"ACTIVITY_SNAPSHOT">): void {
  const { messageId: id, activityType, content, replace = true } = event;
  const activity: Message = { id, role: "activity", activityType, content, ...attribution(event) };
  list.addIfNew(activity);
  list.change(id, (earlier) =>
    withMetadata(replace ? withMetadata(activity, earlier) : earlier, event),
  );
}

function patchActivity(list: MessageList, event: EventOf<"ACTIVITY_DELTA">): void {
  list.change(event.messageId, (message) => {
    if (message.role !== "activity") return message;
    const content = patched(message.content, event.patch);
    return withMetadata({ ...message, activityType: event.activityType, content }, event);
  });
}

/** A snapshot drops what it omits, but speaks for activities only if it holds some. */
function restate(list: MessageList, snapshot: Messages): void {
  const restated = new Map(snapshot.map((message) => [message.id, message]));
  const keepsActivities = snapshot.every(({ role }) => role !== "activity");
  const kept = list.all
    .filter(({ id, role }) => restated.has(id) || (keepsActivities && role === "activity"))
    .map((message) => restated.get(message.id) ?? message);
  list.clear();
  for (const message of [...kept, ...snapshot]) addInOrder(list, message);
}
