import type { Message, Metadata, ToolCall } from "@ag-ui/core";
import type { AgentEvent, EventOf } from "./events";
import { patched } from "./patch";

type Messages = readonly Message[];

/** Builds the same messages as the official AG-UI client. Untouched ones keep their identity. */
export function reduceMessages(messages: Messages, event: AgentEvent): Messages {
  switch (event.type) {
    case "RUN_STARTED":
      return (event.input?.messages ?? []).reduce(addIfNew, messages);
    case "TEXT_MESSAGE_START":
      return appendText(addIfNew(messages, emptyText(event)), event, "");
    case "TEXT_MESSAGE_CONTENT":
      return appendText(messages, event, event.delta);
    case "TEXT_MESSAGE_END":
      return appendText(messages, event, "");
    case "TOOL_CALL_START":
      return startToolCall(messages, event);
    case "TOOL_CALL_ARGS":
      return appendArguments(messages, event, event.delta);
    case "TOOL_CALL_END":
      return appendArguments(messages, event, "");
    case "TOOL_CALL_RESULT":
      return addIfNew(messages, toolResult(event));
    case "ACTIVITY_SNAPSHOT":
      return setActivity(messages, event);
    case "ACTIVITY_DELTA":
      return patchActivity(messages, event);
    case "MESSAGES_SNAPSHOT":
      return restate(messages, event.messages);
    default:
      return messages;
  }
}

export function textOf(message: Message): string {
  return typeof message.content === "string" ? message.content : "";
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

function change(messages: Messages, id: string, edit: (message: Message) => Message): Messages {
  return messages.map((message) => (message.id === id ? edit(message) : message));
}

function makesCall(message: Message, toolCallId: string): boolean {
  return message.role === "assistant" && !!message.toolCalls?.some(({ id }) => id === toolCallId);
}

function addIfNew(messages: Messages, message: Message): Messages {
  if (messages.some(({ id }) => id === message.id)) return messages;
  return messages.toSpliced(placeFor(messages, message), 0, message);
}

/** A tool result goes with its call, ahead of any text that came in between. */
function placeFor(messages: Messages, message: Message): number {
  if (message.role !== "tool") return messages.length;
  const caller = messages.findLastIndex((other) => makesCall(other, message.toolCallId));
  const nextSpeaker = messages.findIndex(
    ({ role }, index) => index > caller && role !== "tool" && role !== "activity",
  );
  return caller === -1 || nextSpeaker === -1 ? messages.length : nextSpeaker;
}

function emptyText(event: EventOf<"TEXT_MESSAGE_START">): Message {
  const { messageId, role = "assistant", name } = event;
  const author = name === undefined ? {} : { name };
  return { id: messageId, role, content: "", ...author, ...attribution(event) };
}

function appendText(
  messages: Messages,
  event: { messageId: string; metadata?: Metadata },
  delta: string,
): Messages {
  return change(messages, event.messageId, (message) => {
    if (message.role === "activity") return message;
    return withMetadata(delta ? { ...message, content: textOf(message) + delta } : message, event);
  });
}

function startToolCall(messages: Messages, event: EventOf<"TOOL_CALL_START">): Messages {
  const call = withMetadata<ToolCall>(
    {
      id: event.toolCallId,
      type: "function",
      function: { name: event.toolCallName, arguments: "" },
    },
    event,
  );
  const id = event.parentMessageId ?? event.toolCallId;
  const withCaller = addIfNew(messages, { id, role: "assistant", ...attribution(event) });
  return change(withCaller, id, (message) =>
    message.role === "assistant"
      ? { ...message, toolCalls: [...(message.toolCalls ?? []), call] }
      : message,
  );
}

function appendArguments(
  messages: Messages,
  event: { toolCallId: string; metadata?: Metadata },
  delta: string,
): Messages {
  const extend = (call: ToolCall): ToolCall => {
    if (call.id !== event.toolCallId) return call;
    const extended = { ...call.function, arguments: call.function.arguments + delta };
    return withMetadata({ ...call, function: extended }, event);
  };
  return messages.map((message) =>
    message.role === "assistant" && makesCall(message, event.toolCallId)
      ? { ...message, toolCalls: message.toolCalls?.map(extend) }
      : message,
  );
}

function toolResult(event: EventOf<"TOOL_CALL_RESULT">): Message {
  const { messageId: id, toolCallId, content } = event;
  const result: Message = { id, role: "tool", toolCallId, content, ...attribution(event) };
  return withMetadata(result, event);
}

function setActivity(messages: Messages, event: EventOf<"ACTIVITY_SNAPSHOT">): Messages {
  const { messageId: id, activityType, content, replace = true } = event;
  const activity: Message = { id, role: "activity", activityType, content, ...attribution(event) };
  return change(addIfNew(messages, activity), id, (earlier) =>
    withMetadata(replace ? withMetadata(activity, earlier) : earlier, event),
  );
}

function patchActivity(messages: Messages, event: EventOf<"ACTIVITY_DELTA">): Messages {
  return change(messages, event.messageId, (message) => {
    if (message.role !== "activity") return message;
    const content = patched(message.content, event.patch);
    return withMetadata({ ...message, activityType: event.activityType, content }, event);
  });
}

/** A snapshot drops what it omits, but speaks for activities only if it holds some. */
function restate(messages: Messages, snapshot: Messages): Messages {
  const restated = new Map(snapshot.map((message) => [message.id, message]));
  const keepsActivities = snapshot.every(({ role }) => role !== "activity");
  const kept = messages
    .filter(({ id, role }) => restated.has(id) || (keepsActivities && role === "activity"))
    .map((message) => restated.get(message.id) ?? message);
  return snapshot.reduce(addIfNew, kept);
}
