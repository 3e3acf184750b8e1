import type { Page } from "@playwright/test";
import { expect, test } from "./support/widget.ts";

async function nextPageContext(page: Page): Promise<unknown> {
  const request = await page.waitForRequest("**/api/agent");
  const { context } = request.postDataJSON() as { context: [{ value: string }] };
  return JSON.parse(context[0].value);
}

test("a page hears each event until it stops listening", async ({ widget, site, page }) => {
  site.page.script = `
    window.heard = [];
    deskhand.on("open", () => heard.push("open"));
    const stop = deskhand.on("close", () => { heard.push("close"); stop(); });`;
  await widget.visit();
  for (const command of ["open", "open", "close", "open", "close"] as const)
    await widget.call(command);
  expect(await page.evaluate("heard")).toEqual(["open", "close", "open"]);
});

test("questions are asked in turn, and an empty one not at all", async ({ widget, site }) => {
  site.page.script = `["Got any tents?", " ", "How do returns work?"].forEach(deskhand.ask)`;
  await widget.visit();
  await expect(widget.answer).toContainText("60 days");
  await expect(widget.turns).toContainText(["Got any tents?", "How do returns work?"]);
});

test("a question asked just before signing in is answered once", async ({
  widget,
  page,
  jwtOf,
}) => {
  await widget.visit();
  await widget.open();
  const jwt = await jwtOf("C001");
  await page.evaluate(`Deskhand.ask("How do returns work?"); Deskhand.identify("${jwt}")`);
  await expect(widget.answer).toContainText("60 days");
  await expect(widget.turns).toHaveCount(1);
});

test("a message names the page it was sent from", async ({ widget, site, page }) => {
  site.page.script = `deskhand.setPage({ productId: "P001" })`;
  await widget.visit("/tent");
  await widget.open();
  const [first] = await Promise.all([nextPageContext(page), widget.ask("How much is this?")]);
  expect(first).toEqual({ url: `${site.url}/tent`, productId: "P001" });
  await expect(widget.turns.last().locator(".product-card")).toHaveCount(1);

  await page.getByRole("textbox", { name: "Search" }).click();
  await page.evaluate(() => history.pushState(null, "", "/basket"));
  await widget.input.click();
  const [second] = await Promise.all([nextPageContext(page), widget.ask("Hello")]);
  expect(second).toEqual({ url: `${site.url}/basket` });
});

test("the page's cart gets an item on a click, and may fail before it takes it", async ({
  widget,
  site,
  page,
  complaints,
}) => {
  site.page.script = `
    window.offered = [];
    const errors = [new Error("The basket is full."), new TypeError("Failed to fetch")];
    deskhand.setPage({ productId: "P001" });
    deskhand.provide("add_to_cart", async (item) => {
      offered.push(item);
      if (errors.length) throw errors.shift();
    });`;
  await widget.visit();
  await widget.open();
  await widget.ask("Add this to my cart");
  const add = widget.chat.getByRole("button", { name: "Add to cart" });
  const outcome = widget.chat.locator(".cart-outcome");
  await expect(add).toBeVisible();
  expect(await page.evaluate("offered")).toEqual([]);

  await add.click();
  await expect(outcome).toHaveText("Couldn’t add it to your cart. The basket is full.");
  await add.click();
  await expect(outcome).toHaveText("Couldn’t add it to your cart.");
  expect(complaints.splice(0)).toEqual([expect.stringContaining("TypeError: Failed to fetch")]);
  await add.click();
  await expect(widget.answer.last()).toContainText("Added");
  expect(await page.evaluate("offered[2]")).toMatchObject({ productId: "P001", quantity: 1 });

  await page.reload();
  await expect(outcome).toHaveText("Added to cart");
  await expect(add).toHaveCount(0);
});
