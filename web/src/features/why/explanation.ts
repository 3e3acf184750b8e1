import type { Source } from "../../protocol/activities";

export interface TurnId {
  threadId: string;
  runId: string;
}

export interface Review {
  method: "model" | "signals";
  score: number | null;
  relevance: number | null;
  accuracy: number | null;
  tone: number | null;
  issues: string[];
  suggestions: string[];
  measured: string[];
  failure: string | null;
}

export interface Reviewed extends TurnId {
  askedAt: string;
  question: string;
  answer: string;
  state: "pending" | "unreviewed" | "unscored" | "fine" | "low" | "seen";
  review: Review;
  reviewer: string | null;
  tokens: number;
  seenBy: string | null;
  seenAt: string | null;
}

export interface Facts {
  startedAt: string;
  outcome: string;
  specialist: string | null;
  intent: string | null;
  confidence: number | null;
  model: string | null;
  inputTokens: number;
  outputTokens: number;
  firstWordMs: number | null;
  totalMs: number;
}

export interface Call {
  id: string;
  tool: string;
  arguments: unknown;
  summary: string | null;
  result: unknown;
  ms: number | null;
}

export interface Explanation {
  question: string;
  answer: string;
  isLive: boolean;
  facts: Facts | null;
  error: string | null;
  modelFailures: string[];
  sources: Source[];
  calls: Call[];
  verdicts: {
    stage: string;
    guard: string;
    verdict: "passed" | "redacted" | "blocked";
    reason: string;
  }[];
  steps: { name: string; ms: number }[];
  rating: { isHelpful: boolean; comment: string } | null;
  review: Reviewed | null;
}

export const pathOf = ({ threadId, runId }: TurnId) =>
  `/threads/${encodeURIComponent(threadId)}/runs/${encodeURIComponent(runId)}`;
