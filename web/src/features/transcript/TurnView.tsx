import { memo } from "react";
import { actionOf } from "../../protocol/activities";
import { textOf } from "../../protocol/messages";
import { isSameTurn, type Turn } from "../../protocol/turns";
import { useThread } from "../../runtime/hooks";
import { ErrorBoundary } from "../../ui/ErrorBoundary";
import { phrases } from "../../ui/phrases";
import { ratedRunId } from "../ratings/ratedRunId";
import { RatingBar } from "../ratings/RatingBar";
import { Question } from "./Question";
import { Reply } from "./Reply";
import { RunStatus } from "./RunStatus";
import { shownReplies } from "./shownReplies";

interface Props {
  turn: Turn;
  isLatest: boolean;
}

/** Memoised, so that a streaming answer re-renders only its own turn. */
export const TurnView = memo(
  function TurnView({ turn, isLatest }: Props) {
    const thread = useThread();
    const { question, replies, run } = turn;
    // Asking again would propose an action that has already had its answer.
    const canRetry = isLatest && question && !replies.some(actionOf);
    const retry = canRetry ? () => thread.send(textOf(question)) : undefined;
    const ratedId = ratedRunId(turn);
    return (
      <article className="turn" aria-busy={run?.status === "running"}>
        {question && <Question text={textOf(question)} />}
        <span className="visually-hidden">{phrases.transcript.assistantSaid}</span>
        {shownReplies(replies).map((message) => (
          <ErrorBoundary key={message.id}>
            <Reply message={message} turn={turn} />
          </ErrorBoundary>
        ))}
        {run && <RunStatus run={run} onRetry={retry} />}
        {ratedId && <RatingBar runId={ratedId} />}
      </article>
    );
  },
  (before, after) => before.isLatest === after.isLatest && isSameTurn(before.turn, after.turn),
);
