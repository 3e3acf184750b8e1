import type { SavedReply } from "../../protocol/inbox";

const MOST_OFFERED = 6;

/** The "/word" that ends at the caret. A slash inside a word, a date or a link is just a slash. */
export function slashBefore(text: string, caret: number) {
  const typed = /(?:^|\s)\/([^\s/]*)$/.exec(text.slice(0, caret))?.[1];
  return typed === undefined ? undefined : { typed, start: caret - typed.length - 1 };
}

/** Those whose title holds what was typed come first. */
export function matchingReplies(replies: SavedReply[], typed: string): SavedReply[] {
  const holding = (field: "title" | "text") =>
    replies.filter((reply) => reply[field].toLowerCase().includes(typed.toLowerCase()));
  return [...new Set([...holding("title"), ...holding("text")])].slice(0, MOST_OFFERED);
}
