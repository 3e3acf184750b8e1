import { randomUUID } from "node:crypto";
import { readFile } from "node:fs/promises";
import { looks, violationsOf } from "./support/accessibility.ts";
import { askForPerson } from "./support/inboxPage.ts";
import { button } from "./support/locators.ts";
import { expect, test } from "./support/staff.ts";

for (const [name, look] of Object.entries(looks)) {
  test.describe(name, () => {
    test.use(look);

    test("a person is found, exported and erased, and the trail says by whom", async ({
      chat,
      staff,
    }) => {
      const email = `${randomUUID().slice(0, 8)}@example.com`;
      await chat.ask(`Where is <b>my</b> order? I am ${email}`);
      await askForPerson(chat);
      const page = await staff("people", { role: "admin" });
      await page.getByLabel("Email").fill(email);
      await page.keyboard.press("Enter");
      await expect(page.getByRole("row", { name: "<b>my</b>" })).toContainText("unproved");
      expect(await violationsOf(page)).toEqual([]);

      const downloading = page.waitForEvent("download");
      await button(page, "Export").click();
      expect(await readFile(await (await downloading).path(), "utf8")).toContain(email);

      await button(page, "Erase…").click();
      await page.getByLabel("Drop 1 conversation").check();
      expect(await violationsOf(page)).toEqual([]);
      await button(page, "Erase").click();
      await expect(page.getByRole("heading", { name: "Erased, with 1" })).toBeFocused();
      await button(page, "Find").click();
      await expect(page.getByText("Nothing is kept")).toBeVisible();

      await page.goto("/console/audit");
      await page.getByLabel("Who, or about what").fill(page.member.email);
      await expect(page.getByRole("row")).toHaveText([
        /When/,
        /Erased a person's data/,
        /Exported a person's data/,
        /Chose a password/,
        /Invited a member/,
      ]);
      expect(await violationsOf(page)).toEqual([]);
    });
  });
}

test("a page that is open on an erased conversation begins a new one", async ({ chat, staff }) => {
  const page = await staff(`inbox/${await askForPerson(chat)}`, { role: "admin" });
  await page.getByRole("link", { name: "Export or erase" }).click();
  await button(page, "Erase…").click();
  await page.getByLabel("Drop 1 conversation").check();
  await button(page, "Erase").click();
  await expect(page.getByRole("heading", { name: "Erased, with 1" })).toBeVisible();
  await chat.input.fill("Hello?");
  await chat.input.press("Enter");
  await expect(chat.page.getByText("Your earlier chat is no longer available")).toBeVisible();
});
