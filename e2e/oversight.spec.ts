import { readFile } from "node:fs/promises";
import type { Page } from "@playwright/test";
import { looks, violationsOf } from "./support/accessibility.ts";
import { converse } from "./support/converse.ts";
import { fromSetup } from "./support/fixtures.ts";
import { overflowOf } from "./support/layout.ts";
import { button, link } from "./support/locators.ts";
import { withShop } from "./support/shops.ts";
import { expect, test } from "./support/staff.ts";
import { foundTeams } from "./support/team.ts";

const DOWN = { isHelpful: false, comment: "Not what I <b>asked</b>" };
const region = (page: Page, name: string) => page.getByRole("region", { name });

test("a down-voted answer is explained, marked as seen and put back", async ({
  staff,
  shopUrl,
}) => {
  const question = "What is your <b>return policy?";
  const { threadId } = await converse(shopUrl, [question], DOWN);
  const page = await staff("reviews");
  const card = page.getByRole("article", { name: question });
  await expect(card).toContainText("Measured signals");
  await expect(card).toContainText("ToneNot scored");
  await expect(card.getByRole("link")).toHaveAttribute("href", new RegExp(threadId));

  await card.getByRole("button", { name: "Why this answer" }).click();
  const why = page.getByRole("dialog");
  await expect(why).toContainText(DOWN.comment);
  await expect(why).toContainText("search_knowledge_base");
  await why.getByText(/articles? checked/).click();
  await expect(why.getByText('"title": "Return Policy"').first()).toBeVisible();
  await page.keyboard.press("Escape");

  await card.getByRole("button", { name: "Mark as seen" }).press("Enter");
  await expect(card).toHaveCount(0);
  await expect(page.locator(".reviews:focus-within")).toBeVisible();
  await link(page, "Seen").click();
  await expect(card).toContainText("Seen by Dana");
  await card.getByRole("button", { name: "Put back" }).click();
  await expect(card).toHaveCount(0);
  await page.goBack();
  await expect(card).toBeVisible();
});

test("a review leads to its turn in the inbox, which explains any turn", async ({
  staff,
  shopUrl,
}) => {
  const later = ["Got any tents?", "Any backpacks?", "Got any jackets?", "How much is shipping?"];
  await converse(shopUrl, ["Do you sell unicycles?", ...later]);
  const page = await staff("reviews");
  await page.getByRole("article", { name: "unicycles" }).getByRole("link").click();
  const transcript = page.getByRole("log", { name: "Transcript" });
  await expect(button(page, "Why this answer")).toHaveCount(5);
  await expect(button(page, "Latest")).toBeVisible();
  await expect(transcript.getByText("Do you sell unicycles?")).toBeInViewport();
  await button(page, "Why this answer").last().click();
  await expect(page.getByRole("dialog")).toContainText("Shipping Information");
  expect(await violationsOf(page)).toEqual([]);
});

test("a new shop's pages fill up, and its failing model raises an alert", async ({ staff }) => {
  test.slow();
  const environment = {
    DESKHAND_MODEL: "scripted",
    // The scripted server answers 404 here.
    OPENAI_BASE_URL: `${fromSetup("E2E_SCRIPTED_MODEL_URL")}/missing`,
  };
  await withShop({ demo: "outdoorgear", environment }, async (server) => {
    await foundTeams(server);
    const page = await staff("insights", { url: server.url });
    for (const [name, empty] of [
      ["Insights", "No conversations in this range"],
      ["Reviews", "No low scores are waiting"],
      ["Alerts", "No alert has been raised"],
    ] as const) {
      await link(page, name).click();
      await expect(page.getByText(empty)).toBeVisible();
      expect(await violationsOf(page)).toEqual([]);
    }

    await converse(server.url, ["How do returns work?", "Thank you!"]);
    await converse(server.url, ["=2+2 tents"]);
    await page.reload();
    await expect(page.getByRole("row", { name: "Too many errors" })).toContainText("3 of 3 turns");
    await page.goto("/console/insights?days=7");
    await expect(link(page, "Too many errors")).toBeVisible();
    await expect(region(page, "How conversations ended")).toContainText("Helped1 50%");
    await expect(region(page, "How conversations ended")).toContainText("Still open1 50%");
    await expect(region(page, "Errors")).toContainText("covered 3 100%");
    await page.getByText("Table: Conversations by ending").press("Enter");
    const table = page.getByRole("table", { name: "Conversations by ending" });
    await expect(table.getByRole("row")).toHaveCount(8);
    expect(await violationsOf(page)).toEqual([]);

    const download = page.waitForEvent("download");
    await link(page, "Messages CSV").click();
    expect(await readFile(await (await download).path(), "utf8")).toContain(`"'=2+2 tents"`);
  });
});

test("a range of dates has an address, and a bad one says why", async ({ staff }) => {
  const page = await staff("insights");
  await button(page, "Choose dates").click();
  await page.getByLabel("First day").fill("2020-03-09");
  await page.getByLabel("Last day").fill("2020-03-02");
  await button(page, "Show").click();
  await expect(page.getByRole("alert")).toContainText("The first day is after the last.");
  await page.getByLabel("First day").fill("2020-03-01");
  await button(page, "Show").click();
  await expect(page).toHaveURL(/first=2020-03-01/);
  await page.reload();
  await expect(page.getByText("Mar 1, 2020 to Mar 2, 2020")).toBeVisible();
});

for (const [name, look] of Object.entries(looks)) {
  test.describe(name, () => {
    test.use(look);

    test("insights, reviews and an explanation are accessible", async ({ staff, shopUrl }) => {
      await converse(shopUrl, ["Got any tents?", "How much is shipping?"], DOWN);
      const page = await staff("insights");
      await expect(page.getByRole("img", { name: "Conversations by ending" })).toBeVisible();
      expect(await violationsOf(page)).toEqual([]);
      expect(await overflowOf(page.locator("#content"))).toBe(0);
      await page.goto("/console/reviews");
      await expect(page.getByRole("article").first()).toBeVisible();
      expect(await violationsOf(page)).toEqual([]);
      await button(page, "Why this answer").first().click();
      await expect(page.getByRole("heading", { name: "Route" })).toBeVisible();
      expect(await violationsOf(page)).toEqual([]);
    });
  });
}
