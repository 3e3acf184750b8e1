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

export function turnsOf({ messages, runs }: Conversation): Turn[] {
  const runsByQuestion = new Map(runs.map((run) => [run.questionId, run]));
  const turns: Turn[] = [];
  for (const message of messages) {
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

export function isSameTurn(one: Turn, other: Turn): boolean {
  return (
    one.question === other.question &&
    one.run === other.run &&
    one.replies.length === other.replies.length &&
    one.replies.every((reply, index) => reply === other.replies[index])
  );
}
