import { nanoid } from "nanoid";
import { useState } from "react";
import { useMember } from "../../runtime/console/session";
import { storedValue } from "../../runtime/console/storage";

export type Mode = "reply" | "note";

export interface Draft {
  text: string;
  /** Changes with the text, so that sending the same draft again writes it once. */
  id: string;
  /** The last event on screen when it was begun. */
  begunAt: number;
}

/** A reply and a note are drafted apart, so that a note is never sent to the shopper by a slip. */
export function useDraft(threadId: string, mode: Mode, lastEventId: number) {
  const stored = storedValue(`draft ${useMember().id} ${mode} ${threadId}`);
  const read = () => JSON.parse(stored.get() ?? "null") as Draft | null;
  const [draft, setDraft] = useState(read);

  function keep(next: Draft | null) {
    stored.set(next && JSON.stringify(next));
    setDraft(next);
  }

  return {
    draft,
    write: (text: string) =>
      keep(text ? { text, id: nanoid(), begunAt: draft?.begunAt ?? lastEventId } : null),
    /** Keeps whatever was typed while `sent` was on its way. */
    clear: (sent: Draft) => {
      const { text = "" } = read() ?? {};
      const rest = text.startsWith(sent.text) ? text.slice(sent.text.length).trimStart() : text;
      keep(rest ? { ...sent, text: rest, id: nanoid() } : null);
    },
  };
}
