import { readFile } from "node:fs/promises";
import { violationsOf } from "./support/accessibility.ts";
import { expect, test } from "./support/editableShop.ts";
import { button, link } from "./support/locators.ts";

// Each run starts a second copy of the assistant, which gives way to everything else.
const RUN = { timeout: 180_000 };
test.describe.configure({ mode: "default", timeout: 480_000 });

test("a saved conversation catches a broken article", async ({ staff, chat }) => {
  const page = await staff("knowledge/new");
  await page.getByLabel("Title").fill("Engraving");
  await page.getByRole("textbox", { name: "Text" }).fill("Engraving a bottle costs $7.");
  await button(page, "Publish").click();
  await expect(page).toHaveURL(/knowledge\/article/);
  const article = page.url();
  await chat.ask("How much does engraving a bottle cost?");
  await expect(chat.answer).toContainText("$7");
  await chat.ask("Where is order ORD-1001? My email is john@example.com");

  await page.goto(`/console/inbox/${(await chat.stored()).threadId}`);
  await link(page, "Save as a test").click();
  await expect(page.getByText(/Replaced with made-up ones: emails/)).toBeVisible();
  await expect(page.getByLabel("The shopper says").last()).toHaveValue(/shopper1@example.com/);
  expect(await violationsOf(page)).toEqual([]);
  await page.getByLabel("Name", { exact: true }).fill("Engraving price");
  await button(page, "Save").click();
  await button(page, "Edit").click();
  await expect(page.getByLabel("Must say").first()).toHaveValue("$7");
  await page.getByLabel("Must not say").first().fill("free\n");
  await page.reload();
  await button(page, "Save").click();
  await expect(page.getByText("“free”")).toBeVisible();
  expect(await violationsOf(page)).toEqual([]);

  const download = page.waitForEvent("download");
  await link(page, "Download").click();
  expect((await download).suggestedFilename()).toBe("engraving-price.test.json");
  expect(await readFile(await (await download).path(), "utf8")).not.toMatch(/john|1Z999/i);

  await button(page, "Run").click();
  await expect(page.getByRole("status").getByText("1 passed, 0 failed.")).toBeAttached(RUN);

  await page.goto(article);
  await page.getByRole("textbox", { name: "Text" }).fill("Engraving a bottle costs $70.");
  await button(page, "Save").click();
  await expect(page.getByText("Saved.", { exact: true })).toBeVisible();
  await link(page, "Tests").click();
  await expect(page.getByRole("table", { name: "Saved tests" })).toContainText("Passed");
  expect(await violationsOf(page)).toEqual([]);
  await button(page, "Run all").click();
  const result = page.getByRole("group").filter({ hasText: "Engraving price" });
  await expect(result).toContainText("Newly failing", RUN);
  await expect(result.getByRole("row", { name: /Must say failed/ })).toContainText("Not said");
  await expect(result).toContainText(/Reply last time.*\$7\..*Reply now.*\$70\./);
  await expect(button(page, "Run again")).toBeVisible(RUN);
  expect(await violationsOf(page)).toEqual([]);
});

test("a test is written from nothing, and deleted", async ({ staff }) => {
  const page = await staff("tests");
  await link(page, "New test").click();
  await page.getByLabel("Name", { exact: true }).fill("Late parcel");
  await page.getByLabel("The shopper says").fill("Where is order 77? I'm ana@home.example");
  await button(page, "Save").click();
  await expect(page.getByRole("alert")).toContainText("could never fail");
  await page.getByLabel("Tools", { exact: true }).selectOption("Look up an order");
  await button(page, "Save").click();
  await expect(page.getByRole("alert")).toContainText("Use a made-up one");
  await page.getByLabel("The shopper says").fill("Where is order 77? I'm shopper1@example.com");
  await button(page, "Add an order").click();
  await page.getByLabel("Order number").fill("77");
  await button(page, "Save").click();

  await button(page, "Delete").click();
  await page.getByRole("dialog").getByRole("button", { name: "Delete" }).click();
  await expect(page.getByRole("table", { name: "The folder's tests" })).toBeVisible();
  await expect(link(page, "Late parcel")).toBeHidden();
});
