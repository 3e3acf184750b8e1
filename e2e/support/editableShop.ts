import { withShop, type Shop } from "./shops.ts";
import { expect, test as base } from "./staff.ts";
import { foundTeams } from "./team.ts";

const files = { "articles/repairs.md": "# Repairs\n\nWe mend zips. A repair costs $20.\n" };

/** A copy of the demo's files with a server of its own, whose knowledge a test may change. */
export const test = base.extend<object, { editableShop: Shop }>({
  editableShop: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads dependencies from this pattern.
    async ({}, use) => {
      await withShop({ copyOf: "seed/outdoorgear", files }, async (shop) => {
        await foundTeams(shop);
        await use(shop);
      });
    },
    { scope: "worker", timeout: 300_000 },
  ],

  shopUrl: ({ editableShop }, use) => use(editableShop.url),
});

export { expect };
