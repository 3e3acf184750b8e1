import { randomUUID } from "node:crypto";
import { request } from "@playwright/test";
import { enrol } from "./identity.ts";

/** A shopper with no page. Gives the thread and the run of the last message. */
export async function converse(baseURL: string, messages: string[], rating?: object) {
  const client = await request.newContext({ baseURL, failOnStatusCode: true });
  const headers = { Authorization: `Bearer ${await enrol(baseURL)}` };
  const turn = { threadId: randomUUID(), runId: "" };
  for (const content of messages) {
    turn.runId = randomUUID();
    const data = { ...turn, messages: [{ id: randomUUID(), role: "user", content }] };
    await client.post("/api/agent", { headers, data });
  }
  const ratingPath = `/api/threads/${turn.threadId}/ratings/${turn.runId}`;
  if (rating) await client.put(ratingPath, { headers, data: rating });
  await client.dispose();
  return turn;
}
