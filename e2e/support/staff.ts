import type { BrowserContext, Page } from "@playwright/test";
import type { Member, Role } from "../../web/src/protocol/staff.ts";
import { test as base, expect } from "./fixtures.ts";
import { invitation, join } from "./team.ts";

interface Wanted {
  name?: string;
  role?: Role;
  /** A server of the test's own, after `foundTeams`. */
  url?: string;
}

interface Fixtures {
  /** A new member, in a browser of their own, at /console/PATH. */
  staff: (path: string, wanted?: Wanted) => Promise<Page & { member: Member }>;
}

export const test = base.extend<Fixtures>({
  staff: async ({ browser, shopUrl }, use) => {
    const contexts: BrowserContext[] = [];
    const problems: string[] = [];
    await use(async (path, { name = "Dana", role = "agent", url = shopUrl } = {}) => {
      const context = await browser.newContext({ baseURL: url });
      contexts.push(context);
      const member = await join(context.request, await invitation(url, role), { name });
      const page = await context.newPage();
      page.on("pageerror", ({ message }) => problems.push(message));
      page.on("console", (message) => {
        if (message.text().includes("Content Security Policy")) problems.push(message.text());
      });
      await page.goto(`/console/${path}`);
      return Object.assign(page, { member });
    });
    await Promise.all(contexts.map((context) => context.close()));
    expect(problems).toEqual([]);
  },
});

export { expect };
