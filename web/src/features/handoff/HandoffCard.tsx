import { Clock } from "lucide-react";
import { useRef } from "react";
import type { Handoff } from "../../protocol/activities";
import type { Conversation } from "../../protocol/conversation";
import { latestNotice } from "../../protocol/handoff";
import { latestTurn } from "../../protocol/turns";
import { useChatClient, useThread, useThreadState } from "../../runtime/hooks";
import { ErrorNotice } from "../../ui/ErrorNotice";
import { phrases } from "../../ui/phrases";
import { useTask } from "../../ui/useTask";
import { EmailOffer } from "./EmailOffer";
import "./handoff.css";

/** Follows the conversation's end, so that an offer made later is never out of sight. */
export function HandoffCard() {
  const { api } = useChatClient();
  const { id: threadId } = useThread();
  const { conversation } = useThreadState();
  const notice = latestNotice(conversation);
  const cardRef = useRef<HTMLElement>(null);
  const change = useTask();
  const isWaiting = notice?.status === "waiting";
  if (!notice || !(isWaiting || speaksOfEmail(notice, conversation))) return null;

  /** For a control that is about to go, which would drop the keyboard's place. */
  function keepFocus() {
    cardRef.current?.closest<HTMLElement>("[tabindex]")?.focus({ preventScroll: true });
  }

  function undo(request: (threadId: string) => Promise<unknown>) {
    keepFocus();
    change.run(() => request(threadId));
  }

  const { handoff } = phrases;
  return (
    <section
      ref={cardRef}
      className="handoff-card"
      data-waiting={isWaiting}
      aria-label={handoff.label}
    >
      {isWaiting && (
        <>
          <h3>
            <Clock />
            {handoff.waiting}
          </h3>
          <p>{notice.text}</p>
          {notice.hours && <p className="handoff-hours">{notice.hours}</p>}
        </>
      )}
      <div className="handoff-controls">
        {notice.email ? (
          <p className="handoff-address">
            {handoff.emailedTo(notice.email)}{" "}
            <button type="button" className="text-button" onClick={() => undo(api.removeEmail)}>
              {handoff.stopEmails}
            </button>
          </p>
        ) : (
          notice.offersEmail && <EmailOffer onDone={keepFocus} />
        )}
        {isWaiting && (
          <button
            type="button"
            className="text-button handoff-quiet"
            onClick={() => undo(api.withdraw)}
          >
            {handoff.withdraw}
          </button>
        )}
      </div>
      <ErrorNotice error={change.error} />
    </section>
  );
}

/** Once the request has ended, only until the shopper moves on. */
function speaksOfEmail({ id, status, email, offersEmail }: Handoff, conversation: Conversation) {
  const isLatest = latestTurn(conversation)?.replies.some((reply) => reply.id === id);
  return (offersEmail || email !== null) && (status === "staff" || isLatest);
}
