import type { Page } from "@playwright/test";
import { looks, violationsOf } from "./support/accessibility.ts";
import { button } from "./support/locators.ts";
import { expect, test } from "./support/staff.ts";
import { invitation, PASSWORD } from "./support/team.ts";

async function signIn(page: Page, email: string, password: string) {
  await page.getByLabel("Email").fill(email);
  await page.getByLabel("Password").fill(password);
  await page.keyboard.press("Enter");
}

test("a colleague is invited, joins once, and is removed", async ({ staff, page }) => {
  const admin = await staff("team", { role: "admin" });
  const name = `Sam <b>${admin.member.id.slice(0, 4)}`;
  await button(admin, "Invite").click();
  await admin.getByLabel("Email").fill(`sam.${admin.member.email}`);
  await button(admin, "Create invitation").click();
  const link = await admin.getByLabel("Invitation link").inputValue();

  await page.goto(link);
  await page.getByLabel("Your name").fill(name);
  await page.getByLabel("Password").fill(PASSWORD);
  await button(page, "Create account").click();
  await page.getByRole("link", { name: "Team" }).first().click();
  await expect(page.getByRole("row", { name })).toContainText("Agent");
  await expect(button(page, "Invite")).toHaveCount(0);

  await admin.reload();
  await button(admin, `Remove ${name}`).click();
  await button(admin, "Remove").click();
  await expect(admin.getByRole("row", { name })).toHaveCount(0);
  await page.goto(link);
  await expect(page.getByRole("heading")).toHaveText("This link no longer works");
  await page.getByRole("link", { name: "Go to sign-in" }).click();
  await expect(page.getByRole("heading")).toHaveText("Sign in");
});

test("a new password signs in, at the page that was asked for", async ({ staff }) => {
  const page = await staff("team");
  await page.getByRole("button", { name: "Your account" }).click();
  await page.getByLabel("Current password").fill(PASSWORD);
  await page.getByLabel("New password").fill("a much better password");
  await button(page, "Change password").click();
  await expect(page.getByRole("alert")).toContainText("Your password is changed");
  await button(page, "Sign out").click();

  await signIn(page, page.member.email, PASSWORD);
  await expect(page.getByRole("alert")).toHaveText("That email and password do not match.");
  await signIn(page, page.member.email, "a much better password");
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Team");
});

test("pages have addresses, and being offline is shown", async ({ staff }) => {
  const page = await staff("nowhere");
  const heading = page.getByRole("heading", { level: 1 });
  await page.getByRole("link", { name: "Team" }).click();
  await expect(heading).toHaveText("Team");
  await page.goBack();
  await expect(heading).toHaveText("Not found");
  await page.context().setOffline(true);
  await expect(page.getByText("You’re offline.")).toBeVisible();
  await page.context().setOffline(false);
  await expect(page.getByText("may be out of date")).toBeHidden();
});

for (const [name, look] of Object.entries(looks)) {
  test.describe(name, () => {
    test.use(look);

    test("the way in and the team are accessible", async ({ page, staff, shopUrl }) => {
      await page.goto("/console");
      await expect(button(page, "Sign in")).toBeVisible();
      expect(await violationsOf(page)).toEqual([]);
      await page.goto(await invitation(shopUrl, "agent"));
      await expect(button(page, "Create account")).toBeVisible();
      expect(await violationsOf(page)).toEqual([]);
      const admin = await staff("team", { role: "admin" });
      await expect(admin.getByRole("table", { name: "Invitations" })).toBeVisible();
      expect(await violationsOf(admin)).toEqual([]);
      await button(admin, "Invite").click();
      expect(await violationsOf(admin)).toEqual([]);
    });
  });
}
