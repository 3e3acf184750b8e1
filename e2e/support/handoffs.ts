import type { APIRequestContext } from "@playwright/test";
import { FROM_THE_CONSOLE, invitation, join } from "./team.ts";

/** A new member, who works on one thread through the API. */
export async function joinAsStaff(client: APIRequestContext, url: string, threadId: string) {
  await join(client, await invitation(url, "agent"), { name: "Dana Reyes" });
  async function act(deed: string, data: object = {}): Promise<void> {
    const options = { data, headers: FROM_THE_CONSOLE, failOnStatusCode: true };
    await client.post(`${url}/api/console/threads/${threadId}/${deed}`, options);
  }
  return { do: act, say: (text: string) => act("reply", { text, lastEventId: 0, force: true }) };
}
