import { inWords } from "../../ui/console/figures";

export type Ending = "helped" | "unhelpful" | "handed_off" | "silent" | "open";

interface Spread {
  median: number;
  p95: number;
}

export interface Share {
  name: string;
  count: number;
}

export interface Period {
  first: string;
  last: string;
  endings: Record<Ending, number>;
  firstWord: Spread | null;
  whole: Spread | null;
}

export interface Spending {
  model: string;
  work: "answering" | "reviewing";
  inputTokens: number;
  outputTokens: number;
  unmetered: number;
  dollars: number | null;
}

export interface Insights {
  timezone: string;
  today: string;
  isBehind: boolean;
  total: Period;
  periods: Period[];
  hours: number[];
  evidence: Share[];
  turns: number;
  unanswered: number;
  failed: number;
  covered: number;
  topics: Share[];
  articles: Share[];
  handoffs: Share[];
  staffReplies: number;
  firstReply: Spread | null;
  thumbsUp: number;
  thumbsDown: number;
  blockedMessages: Share[];
  blockedReplies: Share[];
  scores: { byModel: number[]; bySignals: number[]; unreviewed: number; pending: number };
  spending: Spending[];
}

export const sum = (values: number[]) => values.reduce((total, value) => total + value, 0);
export const totalOf = (shares: Share[]) => sum(shares.map(({ count }) => count));
export const conversationsIn = ({ endings }: Period) => sum(Object.values(endings));

const dayAndMonth = new Intl.DateTimeFormat("en", {
  month: "short",
  day: "numeric",
  timeZone: "UTC",
});

export function columnsOf(periods: Period[]) {
  return periods.map(({ first, last }) => ({
    tick: dayAndMonth.format(new Date(first)),
    title: dayAndMonth.formatRange(new Date(first), new Date(last)),
  }));
}

/** A business's own topics have no label. */
export function named(shares: Share[], labels: Record<string, string>): Share[] {
  const known = new Map(Object.entries(labels));
  return shares.map(({ name, count }) => ({ name: known.get(name) ?? inWords(name), count }));
}
