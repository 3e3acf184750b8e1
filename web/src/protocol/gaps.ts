import type { Rehearsal } from "./knowledge";

type GapKind = "question" | "product" | "off_topic";
type GapState = "open" | "answered" | "dismissed";

export interface Gap {
  id: string;
  title: string;
  kind: GapKind;
  state: GapState;
  conversations: number;
  downVotes: number;
  lastSeen: string;
  hasComeBack: boolean;
  articleId: string | null;
}

export interface GapExample {
  threadId: string;
  askedAt: string;
  question: string;
  answer: string;
  cause: "unanswered" | "unclear" | "down_vote";
  comment: string | null;
}

export interface GapDetail extends Gap {
  seenUntil: number;
  phrasings: { id: string; text: string; conversations: number }[];
  phrasingCount: number;
  examples: GapExample[];
}

export interface Proof {
  question: string;
  rehearsal: Rehearsal;
  citesArticle: boolean;
}
