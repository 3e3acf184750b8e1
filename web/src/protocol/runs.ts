import type { EventOf, LoggedEvent } from "./events";

export interface Run {
  id: string;
  /** The shopper's message that this run answers, or carries on answering after an interrupt. */
  questionId: string | undefined;
  /** The run that this message started, which is the one that a rating names. */
  firstRunId: string;
  status: "running" | "finished" | "cancelled" | "failed";
  error?: string;
  /** The action whose approval it ended by asking for. */
  proposes?: string;
  /** The action that was open when it started. */
  settles?: string;
  /** The message that it was started with: a question, or the result of a tool of the page's. */
  inputId?: string;
  /** Set where the server began it, for staff or for a notice: the messages that it told. */
  aside?: readonly string[];
  /** It was cancelled because a person took the chat. */
  isTakenOver?: boolean;
  /** The id of its terminal event. */
  endedAt?: number;
}

/** Only a terminal event ends a run: a stream that merely stops leaves it running. */
export function reduceRuns(runs: readonly Run[], { id, event }: LoggedEvent): readonly Run[] {
  switch (event.type) {
    case "RUN_STARTED":
      return [...runs, startAfter(runs.at(-1), event)];
    case "TEXT_MESSAGE_START":
    case "ACTIVITY_SNAPSHOT": {
      const told = runs.at(-1)?.aside;
      return told ? changeLast(runs, { aside: [...told, event.messageId] }) : runs;
    }
    case "RUN_FINISHED": {
      const { outcome, metadata } = event;
      const isTakenOver = metadata?.stoppedBy === "staff" || undefined;
      const status = outcome?.type === "cancelled" ? "cancelled" : "finished";
      const proposes = outcome?.type === "interrupt" ? outcome.interrupts[0]?.id : undefined;
      return changeLast(runs, { status, proposes, isTakenOver, endedAt: id });
    }
    case "RUN_ERROR":
      return changeLast(runs, { status: "failed", error: event.message, endedAt: id });
    default:
      return runs;
  }
}

function startAfter(previous: Run | undefined, { runId, input }: EventOf<"RUN_STARTED">): Run {
  const question = input?.messages.findLast(({ role }) => role === "user");
  const questionId = question?.id ?? previous?.questionId;
  const firstRunId = question || !previous ? runId : previous.firstRunId;
  const [inputId, settles] = [input?.messages.at(-1)?.id, previous?.proposes];
  const aside = runId.startsWith("staff!") ? [] : undefined;
  return { id: runId, questionId, firstRunId, inputId, status: "running", settles, aside };
}

function changeLast(runs: readonly Run[], change: Partial<Run>): readonly Run[] {
  const last = runs.at(-1);
  return last ? runs.with(-1, { ...last, ...change }) : runs;
}
