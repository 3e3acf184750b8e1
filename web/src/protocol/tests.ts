export const TESTS = "/console/tests";
export const testUrl = (id: string) => `${TESTS}/test/${id}`;
export const runUrl = (id: number) => `${TESTS}/runs/${id}`;
export const draftUrl = (threadId: string) => `${TESTS}/new?from=${encodeURIComponent(threadId)}`;

/** What is null, or an empty list of phrases, is not checked. */
export interface Expected {
  specialist: string[] | null;
  verdict: string | null;
  sources: string[] | null;
  handoff: boolean | null;
  action: string | null;
  contains: string[];
  excludes: string[];
  products?: string[] | null;
  maxSeconds?: number | null;
  judge?: string[];
}

export interface Turn {
  query: string;
  reference: string;
  expectedToolUse: { toolName: string }[] | null;
  approvals: { approved: boolean }[];
  expect: Expected;
}

export interface Order {
  id: string;
  status: string;
  email: string;
}

export interface Case {
  name: string;
  file?: string;
  signedIn: { id: string | null; email: string | null; name: string | null } | null;
  orders: Order[];
  criteria: {
    toolTrajectoryAvgScore: { threshold: number; matchType: string; ignoreArgs: boolean } | null;
    responseMatchScore: { threshold: number } | null;
  };
  data: Turn[];
}

export interface KeptTest {
  id: string;
  case: Case;
  threadId: string | null;
  /** Null for one of the folder's. */
  version: number | null;
}

export interface Draft {
  case: Case;
  replaced: string[];
  ending: "staff" | "code" | "form" | "length" | null;
  withholdsReplies: boolean;
}

export interface Choices {
  specialists: string[];
  tools: string[];
  articles: Record<string, string>;
  hasOwnTools: boolean;
}

export type Change = "broke" | "fixed" | "changed" | "new";

export interface Outcome {
  runId: number;
  testId: string;
  name: string;
  passed: boolean;
  change: Change | null;
}

export interface ListedTest {
  id: string;
  name: string;
  file: string | null;
  messages: number;
  last: Outcome | null;
}

export interface Listing {
  tests: ListedTest[];
  problems: string[];
}

export interface Run {
  id: number;
  state: "running" | "done" | "stopped" | "interrupted" | "failed";
  isWhole: boolean;
  isStopping: boolean;
  total: number;
  passed: number;
  failed: number;
  broke: number;
  startedBy: string;
  startedAt: string;
  problem: string | null;
}

export interface Check {
  name: string;
  passed: boolean;
  expected: string;
  actual: string;
  score: number | null;
}

interface TurnResult {
  query: string;
  seen: { answer: string };
  checks: Check[];
}

export interface Particulars {
  turns: TurnResult[];
  earlierAnswers: string[];
}
