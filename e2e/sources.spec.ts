import { expect, test } from "./support/fixtures.ts";

test("an article opens in a dialog, and focus returns to its source", async ({ chat, page }) => {
  await chat.ask("How do returns work?");
  await chat.button("Return Policy").click();
  await expect(page.getByRole("dialog", { name: "Return Policy" })).toContainText(/clearance/i);

  await page.keyboard.press("Escape");
  await expect(chat.dialog).toBeHidden();
  await expect(chat.button("Return Policy")).toBeFocused();
});

test.describe("a product without a page of its own", () => {
  test.use({ shop: "own" });

  test("shows its excerpt", async ({ chat }) => {
    await chat.ask("Can I get the Enamel Camp Mug right now?");
    const excerpts = (await chat.log())
      .activities("sources")
      .map(({ items }) => items[0]?.excerpt ?? "");
    expect(excerpts).toEqual([expect.stringContaining("Holds 350 ml")]);
    await chat.button("Enamel Camp Mug").click();
    await expect(chat.dialog.getByRole("paragraph")).toHaveText(excerpts);

    await chat.button("Close").click();
    await expect(chat.dialog).toBeHidden();
  });
});

test.describe("an article with sections", () => {
  test.use({ shop: "own", viewport: { width: 390, height: 600 } });

  test("is cited by section, and opens there", async ({ chat }) => {
    await chat.ask("How much is delivery to Canada?");
    await expect(chat.answer).toContainText("$21.00");
    await chat.button("Delivery Canada › Costs").click();

    const cited = chat.dialog.locator("[aria-current]");
    await expect(cited).toHaveText("Costs");
    await expect(cited.locator("+ p")).toContainText("$21.00");
    await expect(cited).toBeInViewport();
    await expect(chat.dialog.getByRole("heading", { name: "Europe" })).not.toBeInViewport();
    await expect(chat.dialog).not.toContainText("cookies");
  });
});
