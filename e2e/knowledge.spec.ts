import type { Page } from "@playwright/test";
import { violationsOf } from "./support/accessibility.ts";
import { expect, test } from "./support/editableShop.ts";
import { button, link } from "./support/locators.ts";

const textOf = (page: Page) => page.getByRole("textbox", { name: "Text" });

async function expectAccessible(page: Page) {
  for (const colorScheme of ["dark", "light"] as const) {
    await page.emulateMedia({ colorScheme });
    expect(await violationsOf(page)).toEqual([]);
  }
}

async function save(page: Page, text: string) {
  await textOf(page).fill(text);
  await button(page, "Save").click();
  await expect(page.getByText("Saved.", { exact: true })).toBeVisible();
}

test("a gap's answer reaches a shopper in another browser", async ({ staff, chat }) => {
  await chat.ask("Do you do gift wrapping?");
  await expect(chat.answer).not.toContainText("$4");
  await chat.ask("can you gift wrap my order");

  const page = await staff("gaps");
  await expect(link(page, "Do you do gift wrapping?")).toBeVisible();
  await expectAccessible(page);
  await link(page, "Do you do gift wrapping?").click();
  await expect(page.getByRole("checkbox")).toHaveCount(2);
  const conversation = `/console/inbox/${(await chat.stored()).threadId}`;
  await expect(page.getByRole("link", { name: /^Conversation/ })).toHaveAttribute(
    "href",
    conversation,
  );
  await page.getByLabel("Title").fill("Presents");
  await page
    .getByRole("textbox", { name: "Answer" })
    .fill("Yes, for **$4**. Tick the box at checkout.");
  await expect(page.getByRole("region", { name: "Preview" }).locator("strong")).toHaveText("$4");
  await expectAccessible(page);
  await button(page, "Publish the answer").click();
  await expect(page.getByText("2 of 2 answered from the article.")).toBeVisible();
  await expectAccessible(page);

  await chat.ask("Do you do gift wrapping?");
  await expect(chat.answer).toContainText("Tick the box at checkout.");
  await link(page, "All gaps").click();
  await expect(page.getByText("No open gaps")).toBeVisible();
});

test("a new article outlasts a reload, and can be tried", async ({ staff }) => {
  const page = await staff("knowledge");
  await expect(link(page, "Return Policy")).toBeVisible();
  await expectAccessible(page);
  await link(page, "New article").click();
  await page.getByLabel("Title").fill("Student discount");
  await textOf(page).fill("Students get 15% off with a valid card.");
  await page.reload();
  await button(page, "Publish").click();
  await page.getByLabel("Try a question").fill("Is there a student discount?");
  await page.keyboard.press("Enter");
  await expect(page.locator(".rehearsal")).toContainText("15% off");
  await expect(page.locator(".rehearsal").getByRole("link")).toHaveText("Student discount");
  await expectAccessible(page);
});

test("an edit stays when its file changes, until one is chosen", async ({
  staff,
  chat,
  editableShop,
}) => {
  const page = await staff("knowledge/article?id=repairs");
  await save(page, "We mend zips. A repair costs $25.");
  await editableShop.write(
    "articles/repairs.md",
    "# Repairs\n\nWe mend zips. A repair costs $30.\n",
  );
  await link(page, "All articles").click();
  await expect(async () => {
    await page.reload();
    await expect(page.getByText("File changed", { exact: true })).toBeVisible({ timeout: 1000 });
  }).toPass();
  await chat.ask("How much does a repair cost?");
  await expect(chat.answer).toContainText("$25");

  await link(page, "Repairs").click();
  await expect(page.locator("mark")).toHaveText(["A repair costs $25.", "A repair costs $30."]);
  await expectAccessible(page);
  await button(page, "Use the file’s version").click();
  await expect(textOf(page)).toHaveValue(/\$30/);
  await chat.ask("How much does a repair cost?");
  await expect(chat.answer).toContainText("$30");
});

test("two members who edit at once lose nothing", async ({ staff }) => {
  const dana = await staff("knowledge/article?id=KB005");
  const eli = await staff("knowledge/article?id=KB005", { name: "Eli" });
  await textOf(eli).fill("Bring your own socks.");
  await save(dana, "Come in the afternoon.");
  await button(eli, "Save").click();
  await expect(eli.getByRole("alert")).toContainText("Dana saved another version");
  await expectAccessible(eli);
  await button(eli, "Save mine").click();
  await expect(textOf(eli)).toHaveValue("Bring your own socks.");
  await eli.getByText(/^Dana, /).click();
  await button(eli, "Put in the editor").click();
  await expect(textOf(eli)).toHaveValue("Come in the afternoon.");
});

test("an upload is previewed, used and removed", async ({ staff, chat }) => {
  const page = await staff("knowledge/products", { role: "admin" });
  const dialog = page.getByRole("dialog");
  async function preview(text: string) {
    const file = { name: "<b>spring.csv", mimeType: "text/csv", buffer: Buffer.from(text) };
    await dialog.getByLabel("File", { exact: true }).setInputFiles(file);
    await button(page, "Preview").click();
  }
  await button(page, "Upload").click();
  await preview("colour,weight\nred,3\n");
  await expect(dialog.getByRole("alert")).toContainText("Nothing has changed.");
  await expectAccessible(page);
  await preview(
    "id,name,price\nK1,Otter Kayak,640\nK2,Paddle,abc\nP001,Alpine Explorer Tent,299\n",
  );
  await expect(dialog).toContainText('row 3: the price "abc" is not a number');
  await expect(dialog).toContainText("Replaces 1 product");
  await expectAccessible(page);
  await button(page, "Use this file").click();
  await expect(page.getByRole("row", { name: /<b>spring.csv/ })).toContainText("2 products");
  await expectAccessible(page);
  await chat.ask("How much is the Otter Kayak?");
  await expect(chat.answer).toContainText("$640.00");

  await link(page, "Products").click();
  await page.getByRole("searchbox").pressSequentially("otter");
  await expect(page.getByRole("row")).toHaveCount(2);
  await button(page, "Otter Kayak").click();
  await expectAccessible(page);
  await page.keyboard.press("Escape");
  await link(page, "Files").click();
  await button(page, "Remove <b>spring.csv").click();
  await button(page, "Remove").click();
  await expect(page.getByRole("row", { name: /spring/ })).toHaveCount(0);
});
