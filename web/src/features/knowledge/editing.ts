import type { ArticleDetail, ArticleText } from "../../protocol/knowledge";

export interface Draft extends ArticleText {
  phrasings: string[];
}

export interface Editing {
  draft: Draft;
  /** What was in force when the typing began. */
  base: Draft;
}

export const draftOf = ({ text, phrasings }: ArticleDetail): Draft => ({ ...text, phrasings });

export function hasSameText(one: ArticleText, other: ArticleText): boolean {
  return (["title", "content", "url", "category"] as const).every((key) => one[key] === other[key]);
}

/** The draft, with the questions that others have since taught or removed. */
export function merged({ draft, base }: Editing, latest: ArticleDetail): Draft {
  const removed = base.phrasings.filter((each) => !draft.phrasings.includes(each));
  const added = draft.phrasings.filter((each) => !base.phrasings.includes(each));
  const kept = latest.phrasings.filter((each) => !removed.includes(each));
  return { ...draft, phrasings: [...new Set([...kept, ...added])] };
}
