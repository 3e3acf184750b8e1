import type { Message } from "@ag-ui/core";
import { activityOf } from "../../protocol/activities";
import { textOf } from "../../protocol/messages";
import { turnsOf } from "../../protocol/turns";
import { isSending, type ThreadState } from "../../runtime/threadState";
import { plainText } from "../../ui/markdown/plainText";
import { phrases } from "../../ui/phrases";

/** What a screen reader should say: a whole answer once it has ended, and never old history. */
export function announcementOf(state: ThreadState): string {
  const { conversation, historyEnd, outgoing } = state;
  const run = conversation.runs.at(-1);
  if (outgoing) return isSending(state) ? phrases.transcript.working : "";
  if (!run || historyEnd === null || (run.endedAt ?? Infinity) <= historyEnd) return "";
  switch (run.status) {
    case "running":
      return phrases.transcript.working;
    case "cancelled":
      return phrases.transcript.stopped;
    case "failed":
      return phrases.transcript.incomplete;
    case "finished":
      return (turnsOf(conversation).at(-1)?.replies ?? []).flatMap(spokenParts).join(" ");
  }
}

function spokenParts(message: Message): string[] {
  const activity = activityOf(message);
  if (activity?.activityType === "guardrail" && activity.content.verdict !== "passed") {
    return [activity.content.reason];
  }
  return message.role === "assistant" && message.content ? [plainText(textOf(message))] : [];
}
