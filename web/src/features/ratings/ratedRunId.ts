import { actionOf } from "../../protocol/activities";
import type { Turn } from "../../protocol/turns";

/** The run that a turn's rating names, once the assistant has given a whole answer. */
export function ratedRunId({ run, replies }: Turn): string | undefined {
  // A person's message carries their name.
  const hasAnswer = replies.some(
    (reply) => reply.role === "assistant" && reply.content && !reply.name,
  );
  const awaitsApproval = replies.some((reply) => actionOf(reply)?.status === "pending");
  return run?.status === "finished" && hasAnswer && !awaitsApproval ? run.firstRunId : undefined;
}
