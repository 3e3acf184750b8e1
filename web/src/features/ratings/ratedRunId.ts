import { actionOf } from "../../protocol/activities";
import type { Turn } from "../../protocol/turns";

/** The run that a turn's rating names, once the assistant has given a whole answer. */
export function ratedRunId({ run, replies }: Turn): string | undefined {
  // A person's message carries their name.
  const hasAnswer = replies.some(
    (reply) => reply.role === "assistant" && reply.content && !reply.name,
  );
  const awaitsApproval = replies.some((reply) => actionOf(reply)?.status === "pending");
  if (!run || !hasAnswer || awaitsApproval) return undefined;
  // A later run in the turn must not take away a comment that is being typed.
  const isFollowingUp = run.status === "running" && run.id !== run.firstRunId;
  return run.status === "finished" || isFollowingUp ? run.firstRunId : undefined;
}
