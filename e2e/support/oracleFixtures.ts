import type { AgentSubscriber } from "@ag-ui/client";
import { test as base } from "./fixtures.ts";
import { enrol } from "./identity.ts";
import { Oracle, withoutComplaints } from "./oracle.ts";

export const test = base.extend<{ token: string; oracle: Oracle }>({
  /** A guest's token. Any console warning from the official client fails the test. */
  token: async ({ shopUrl }, use) => {
    const token = await enrol(shopUrl);
    await withoutComplaints(() => use(token));
  },

  oracle: async ({ shopUrl, token }, use) => {
    const oracle = new Oracle(shopUrl, token);
    await use(oracle);
    await oracle.checkFeed();
  },
});

export function onFirstText(act: () => Promise<void>): AgentSubscriber {
  let acted: Promise<void> | undefined;
  return { onTextMessageContentEvent: () => (acted ??= act()) };
}
