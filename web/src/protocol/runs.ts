import type { LoggedEvent } from "./events";

export interface Run {
  id: string;
  /** The shopper's message that this run answers. */
  questionId: string | undefined;
  status: "running" | "finished" | "cancelled" | "failed";
  error?: string;
  /** The id of its terminal event. */
  endedAt?: number;
}

/** Only a terminal event ends a run: a stream that merely stops leaves it running. */
export function reduceRuns(runs: readonly Run[], { id, event }: LoggedEvent): readonly Run[] {
  switch (event.type) {
    case "RUN_STARTED": {
      const question = event.input?.messages.findLast(({ role }) => role === "user");
      return [...runs, { id: event.runId, questionId: question?.id, status: "running" }];
    }
    case "RUN_FINISHED": {
      const status = event.outcome?.type === "cancelled" ? "cancelled" : "finished";
      return endLast(runs, { status, endedAt: id });
    }
    case "RUN_ERROR":
      return endLast(runs, { status: "failed", error: event.message, endedAt: id });
    default:
      return runs;
  }
}

function endLast(runs: readonly Run[], ending: Partial<Run>): readonly Run[] {
  const last = runs.at(-1);
  return last ? runs.with(-1, { ...last, ...ending }) : runs;
}
