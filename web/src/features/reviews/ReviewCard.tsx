import { Check, MessageSquare, Undo2 } from "lucide-react";
import { useRef, type RefObject } from "react";
import { conversationUrl } from "../../protocol/inbox";
import { api, withQuery } from "../../runtime/console/api";
import { Button } from "../../ui/console/Button";
import { Problem } from "../../ui/console/Problem";
import { formatMoment } from "../../ui/dates";
import { useTask } from "../../ui/useTask";
import { Exchange } from "../why/Exchange";
import { pathOf, type Reviewed } from "../why/explanation";
import { ReviewDetails } from "../why/ReviewDetails";
import { WhyButton } from "../why/WhyButton";

export function ReviewCard({ list, ...item }: Reviewed & { list: RefObject<HTMLElement | null> }) {
  const { threadId, runId, state, seenBy } = item;
  const card = useRef<HTMLElement>(null);
  const task = useTask();
  const conversation = conversationUrl(threadId);

  /** The card is about to go, and would take the keyboard's focus with it. */
  async function move() {
    const next = card.current?.nextElementSibling;
    await (state === "low" ? api.put : api.delete)(`${pathOf(item)}/seen`);
    (next?.matches("article") ? next : list.current)?.focus({
      preventScroll: true,
    });
  }

  return (
    <article className="panel review-card" aria-label={item.question} ref={card} tabIndex={-1}>
      <Exchange {...item} />
      <ReviewDetails {...item} isBrief />
      <Problem error={task.error} />
      <footer className="row">
        <span className="muted">
          {formatMoment(item.askedAt)}
          {seenBy && ` · Seen by ${seenBy}`}
        </span>
        <WhyButton threadId={threadId} runId={runId} />
        <a className="button" data-kind="quiet" href={withQuery(conversation, { run: runId })}>
          <MessageSquare />
          Conversation
        </a>
        {state !== "unreviewed" && (
          <Button
            icon={state === "low" ? Check : Undo2}
            isBusy={task.isBusy}
            onClick={() => task.run(move)}
          >
            {state === "low" ? "Mark as seen" : "Put back"}
          </Button>
        )}
      </footer>
    </article>
  );
}
