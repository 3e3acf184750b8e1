import type { Message } from "@ag-ui/core";
import { activityOf, type Handoff } from "./activities";
import type { Conversation } from "./conversation";

type Owner = "bot" | "waiting" | "staff";

export function ownerOf({ state }: Conversation): Owner {
  return (state.owner as Owner | undefined) ?? "bot";
}

export function noticeOf(message: Message): Handoff | undefined {
  const activity = activityOf(message);
  return activity?.activityType === "handoff" ? activity.content : undefined;
}

/** The one that holds now. Those before it are history. */
export function latestNotice({ messages }: Conversation): Handoff | undefined {
  const message = messages.findLast(noticeOf);
  return message && noticeOf(message);
}

/** Only a person's message carries a name. */
export function staffNameOf(message: Message): string | undefined {
  return message.role === "assistant" ? message.name : undefined;
}

/** The first name of whoever has the chat, if a person does. */
export function personIn(conversation: Conversation): string | undefined {
  if (ownerOf(conversation) !== "staff") return undefined;
  return latestNotice(conversation)?.staffName ?? undefined;
}
