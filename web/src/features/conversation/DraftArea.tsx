import { useId, useState, type KeyboardEvent, type RefObject } from "react";
import { flushSync } from "react-dom";
import type { SavedReply } from "../../protocol/inbox";
import { useResource } from "../../runtime/console/useResource";
import { isComposing, isSendKey } from "../composer/keys";
import { matchingReplies, slashBefore } from "./slash";

interface Props {
  ref: RefObject<HTMLTextAreaElement | null>;
  label: string;
  placeholder: string;
  text: string;
  onChange: (text: string) => void;
  onSend: () => void;
}

/** The box to write in. A slash at the start of a word offers the saved replies. */
export function DraftArea({ ref, label, placeholder, text, onChange, onSend }: Props) {
  const saved = useResource<SavedReply[]>("/saved-replies").data ?? [];
  const listId = useId();
  const [caret, setCaret] = useState<number>();
  const [picked, setPicked] = useState({ text, index: 0 });
  const [dismissedAt, setDismissedAt] = useState<string>();
  const slash = caret === undefined || dismissedAt === text ? undefined : slashBefore(text, caret);
  const offered = slash ? matchingReplies(saved, slash.typed) : [];
  const index = picked.text === text ? picked.index : 0;
  const active = offered[index];

  function insert(reply: SavedReply) {
    const head = text.slice(0, slash?.start) + reply.text;
    flushSync(() => onChange(head + text.slice(caret)));
    ref.current?.setSelectionRange(head.length, head.length);
  }

  function actionFor(event: KeyboardEvent<HTMLTextAreaElement>) {
    const { key, currentTarget } = event;
    const step = key === "ArrowDown" ? 1 : key === "ArrowUp" ? offered.length - 1 : 0;
    if (isComposing(event.nativeEvent)) return undefined;
    if (active && step) return () => setPicked({ text, index: (index + step) % offered.length });
    if (active && (key === "Enter" || key === "Tab")) return () => insert(active);
    if (key === "Escape") return slash ? () => setDismissedAt(text) : () => currentTarget.blur();
    // A phone's keyboard has no other way to begin a line.
    if (matchMedia("(pointer: coarse)").matches) return undefined;
    // A search that found nothing is not a message.
    if (isSendKey(event.nativeEvent)) return slash ? () => setDismissedAt(text) : onSend;
    return undefined;
  }

  return (
    <>
      {active && (
        <ul className="slash-menu" id={listId} role="listbox" aria-label="Saved replies">
          {offered.map((reply) => (
            <li
              key={reply.id}
              id={listId + reply.id}
              role="option"
              aria-selected={reply === active}
              onMouseDown={(event) => event.preventDefault()}
              onClick={() => insert(reply)}
            >
              <strong>{reply.title}</strong> <span>{reply.text}</span>
            </li>
          ))}
        </ul>
      )}
      {slash && !active && (
        <p className="slash-menu muted" role="status">
          {saved.length > 0
            ? "No saved reply matches."
            : "There are none yet. Add some under Saved replies."}
        </p>
      )}
      <textarea
        ref={ref}
        dir="auto"
        aria-label={label}
        aria-autocomplete="list"
        aria-controls={active && listId}
        aria-activedescendant={active && listId + active.id}
        placeholder={placeholder}
        maxLength={10_000}
        value={text}
        onChange={({ target }) => {
          onChange(target.value);
          setCaret(target.selectionEnd);
        }}
        onFocus={({ currentTarget }) => {
          currentTarget.setSelectionRange(text.length, text.length);
          setCaret(text.length);
        }}
        onSelect={({ currentTarget }) => setCaret(currentTarget.selectionEnd)}
        onBlur={() => setCaret(undefined)}
        onKeyDown={(event) => {
          const action = actionFor(event);
          if (action) event.preventDefault();
          action?.();
        }}
      />
    </>
  );
}
