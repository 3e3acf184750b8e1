/** See backend/tests/support/model_server.py. */
interface ModelReply {
  when?: string;
  text?: string | string[];
  tool_calls?: { name: string; arguments: object }[];
  status?: number;
  finish_reason?: string | null;
  interval?: number;
  hold_after?: number;
}

interface ModelState {
  requests: unknown[];
  hang_ups: number[];
}

export const OPENING = "A good tent is the heart of any trip.";
const ENDING = "Either of ours will serve you well.";
export const WHOLE_ANSWER = `${OPENING} ${ENDING}`;

/** Says its opening, then waits for `release`. */
export const heldReply: ModelReply = { text: [`${OPENING} `, ENDING], hold_after: 1 };

const PARAGRAPHS = `${OPENING}\n\n`.repeat(30);
/** Thirty paragraphs, and after `release` as many again. */
export const longReply: ModelReply = {
  text: [PARAGRAPHS, `${PARAGRAPHS}Happy camping.`],
  hold_after: 1,
};
/** Held too: a reply cut off before any of it is shown is answered from the records instead. */
export const cutOffReply: ModelReply = {
  text: [`${OPENING} `, "Either of"],
  hold_after: 1,
  finish_reason: "length",
};

/** After `release`, names a price that is in no record. */
export const inventedPriceReply: ModelReply = {
  text: ["Good choice. ", "The tent costs $12.00 today."],
  hold_after: 1,
};

export class ScriptedModel {
  constructor(private readonly url: string) {}

  async script(...replies: ModelReply[]): Promise<void> {
    await fetch(`${this.url}/script`, { method: "PUT", body: JSON.stringify(replies) });
  }

  async release(): Promise<void> {
    await fetch(`${this.url}/release`, { method: "POST" });
  }

  async state(): Promise<ModelState> {
    return (await (await fetch(`${this.url}/state`)).json()) as ModelState;
  }
}
