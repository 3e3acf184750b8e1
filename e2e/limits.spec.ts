import { violationsOf } from "./support/accessibility.ts";
import { expect, test as base } from "./support/fixtures.ts";
import { withShop } from "./support/shops.ts";

/** A shop whose chats are full after one turn. */
const test = base.extend({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads dependencies from this pattern.
  shopUrl: async ({}, use) => {
    const files = { "deskhand.toml": 'name = "Acme"\n[limits]\nthread_length = 500\n' };
    await withShop({ files }, ({ url }) => use(url));
  },
});

test.use({ viewport: { width: 380, height: 700 } });

test("a full chat offers to send the message in a new one", async ({ chat, page }) => {
  test.slow();
  await chat.ask("Hello");
  await chat.send("Thank you");
  await expect(chat.turn).toContainText("This chat has grown too long to go on.");
  expect(await violationsOf(page)).toEqual([]);

  await chat.button("Send in a new chat").click();
  await chat.untilAnswered();
  await expect(chat.turns).toHaveCount(1);
  await expect(chat.turn).toContainText("Thank you");
});
