import { useId, useState, type KeyboardEvent } from "react";
import type { Opinion } from "../../protocol/resources";
import { phrases } from "../../ui/phrases";
import { isComposing } from "../composer/keys";

const LONGEST_COMMENT = 1000;

interface Props {
  rating: Opinion;
  onSave: (comment: string) => void;
  onCancel: () => void;
}

export function CommentForm({ rating, onSave, onCancel }: Props) {
  const inputId = useId();
  const [draft, setDraft] = useState(rating.comment);

  function cancelOnEscape(event: KeyboardEvent) {
    if (event.key !== "Escape" || isComposing(event.nativeEvent)) return;
    // Or the widget would close too.
    event.preventDefault();
    onCancel();
  }

  return (
    <div className="rating-form" onKeyDown={cancelOnEscape}>
      <label htmlFor={inputId}>
        {rating.isHelpful ? phrases.rating.askWhatHelped : phrases.rating.askWhatFailed}
      </label>
      <textarea
        className="entry-box"
        id={inputId}
        rows={2}
        dir="auto"
        maxLength={LONGEST_COMMENT}
        autoFocus
        value={draft}
        onChange={(event) => setDraft(event.target.value)}
      />
      <div>
        <button type="button" className="text-button" onClick={() => onSave(draft)}>
          {phrases.rating.save}
        </button>
        <button type="button" className="text-button rating-cancel" onClick={onCancel}>
          {phrases.rating.cancel}
        </button>
      </div>
    </div>
  );
}
