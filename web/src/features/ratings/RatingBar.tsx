import { ThumbsDown, ThumbsUp } from "lucide-react";
import { useRef, useState } from "react";
import { ErrorNotice } from "../../ui/ErrorNotice";
import { IconButton } from "../../ui/IconButton";
import { phrases } from "../../ui/phrases";
import { RedactedText } from "../../ui/RedactedText";
import { CommentForm } from "./CommentForm";
import { useRating } from "./useRating";
import "./ratings.css";

export function RatingBar({ runId }: { runId: string }) {
  const { rating, failure, save } = useRating(runId);
  const [isCommenting, setIsCommenting] = useState(false);
  const openerRef = useRef<HTMLButtonElement>(null);

  const thumb = (isHelpful: boolean) => ({
    "aria-pressed": rating?.isHelpful === isHelpful,
    onClick() {
      setIsCommenting(false);
      save(rating?.isHelpful === isHelpful ? null : { isHelpful, comment: "" });
    },
  });

  function closeForm() {
    setIsCommenting(false);
    if (document.activeElement?.closest(".rating")) openerRef.current?.focus();
  }

  return (
    <div className="rating">
      <div className="rating-row" role="group" aria-label={phrases.rating.label}>
        <IconButton icon={ThumbsUp} label={phrases.rating.helpful} {...thumb(true)} />
        <IconButton icon={ThumbsDown} label={phrases.rating.unhelpful} {...thumb(false)} />
        {rating && (
          <p>
            {phrases.rating.thanks}
            <button
              ref={openerRef}
              type="button"
              className="text-button"
              aria-expanded={isCommenting}
              onClick={() => setIsCommenting(!isCommenting)}
            >
              {rating.comment ? phrases.rating.editComment : phrases.rating.addComment}
            </button>
          </p>
        )}
      </div>
      {rating && isCommenting && (
        <CommentForm
          rating={rating}
          onSave={(comment) => save({ isHelpful: rating.isHelpful, comment }, closeForm)}
          onCancel={closeForm}
        />
      )}
      {rating?.comment && !isCommenting && (
        <p className="rating-comment" dir="auto">
          <RedactedText text={rating.comment} />
        </p>
      )}
      {failure && <ErrorNotice lead={phrases.rating.notSaved} error={failure.error} />}
    </div>
  );
}
