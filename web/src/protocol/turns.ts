import type { Message } from "@ag-ui/core";
import type { Conversation } from "./conversation";
import type { Run } from "./runs";

/** A shopper's message and all that came in reply. */
export interface Turn {
  id: string;
  question?: Message;
  replies: Message[];
  /** The latest, where an approval has followed the first. */
  run?: Run;
}

/** The turns from the message at `start` on. The cost does not depend on what lies before it. */
export function turnsOf({ messages, runs }: Conversation, start = 0): Turn[] {
  const earlier = messages[startOfTurns(messages, 1, start)];
  const firstRun = start > 0 ? runs.findLastIndex((run) => run.questionId === earlier?.id) + 1 : 0;
  const answers = runs.slice(firstRun).filter(({ aside }) => !aside);
  const runsByQuestion = new Map(answers.map((run) => [run.questionId, run]));
  const turns: Turn[] = [];
  for (const message of messages.slice(start)) {
    const { id } = message;
    const current = turns.at(-1);
    if (message.role === "user") {
      turns.push({ id, question: message, replies: [], run: runsByQuestion.get(id) });
    } else if (current) {
      current.replies.push(message);
    } else {
      turns.push({ id, replies: [message] });
    }
  }
  return turns;
}

export function latestTurn(conversation: Conversation): Turn | undefined {
  return turnsOf(conversation, startOfTurns(conversation.messages, 1)).at(-1);
}

/** Where the last `count` turns before the message at `end` begin. */
export function startOfTurns(
  messages: readonly Message[],
  count: number,
  end = messages.length,
): number {
  let start = end;
  for (let found = 0; found < count && start > 0;) {
    if (messages[--start]?.role === "user") found++;
  }
  return start;
}

export function resultOf(toolCallId: string, { replies }: Turn): Message | undefined {
  return replies.find((reply) => reply.role === "tool" && reply.toolCallId === toolCallId);
}

export function isSameTurn(one: Turn, other: Turn): boolean {
  return (
    one.question === other.question &&
    one.run === other.run &&
    one.replies.length === other.replies.length &&
    one.replies.every((reply, index) => reply === other.replies[index])
  );
}
