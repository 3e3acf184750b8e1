import { ownerOf } from "../../protocol/handoff";
import { useThread, useThreadState } from "../../runtime/hooks";
import type { Outgoing } from "../../runtime/threadState";
import { ErrorNotice } from "../../ui/ErrorNotice";
import { phrases } from "../../ui/phrases";
import { Question } from "./Question";
import { Working } from "./Working";

export function OutgoingTurn({ outgoing: { text, failure } }: { outgoing: Outgoing }) {
  const thread = useThread();
  const isForStaff = ownerOf(useThreadState().conversation) === "staff";
  return (
    <article className="turn" aria-busy={!failure}>
      <Question text={text} />
      {failure ? (
        <ErrorNotice
          lead={phrases.transcript.notSent}
          error={failure.error}
          onRetry={() => thread.resend()}
        />
      ) : (
        !isForStaff && <Working />
      )}
    </article>
  );
}
