import { looks, violationsOf } from "./support/accessibility.ts";
import { button } from "./support/locators.ts";
import { expect, test } from "./support/staff.ts";

test("a key is made, used, and revoked", async ({ staff, request }) => {
  const page = await staff("keys", { role: "admin" });
  const name = `Bot <b>${page.member.id.slice(0, 4)}`;
  await button(page, "New key").click();
  await page.getByLabel("Name").fill(name);
  await page.getByLabel("Products and help").uncheck();
  await button(page, "Create key").click();
  await expect(page.getByRole("alert")).toContainText("one or more of these scopes");
  await page.getByLabel("Order status").check();
  await button(page, "Create key").click();
  const secret = await page.getByRole("textbox", { name: "API key" }).inputValue();
  await page.keyboard.press("Escape");
  const row = page.getByRole("row", { name });
  await expect(row).toContainText("Never");

  const listTools = () =>
    request.post(new URL("/mcp", page.url()).href, {
      headers: { Authorization: `Bearer ${secret}`, Accept: "application/json" },
      data: { jsonrpc: "2.0", id: 1, method: "tools/list" },
    });
  expect(await (await listTools()).json()).toMatchObject({
    result: { tools: [{ name: "get_order_status" }] },
  });
  await page.reload();
  await expect(row).toContainText("Order status");
  await expect(row).not.toContainText("Never");
  expect(await page.content()).not.toContain(secret);

  await button(page, `Revoke ${name}`).click();
  await button(page, "Revoke").click();
  await expect(row).toHaveCount(0);
  expect((await listTools()).status()).toBe(401);
});

test("an agent is not offered the page", async ({ staff }) => {
  const page = await staff("team", { role: "agent" });
  await expect(page.getByRole("link", { name: "Team" })).toBeVisible();
  await expect(page.getByRole("link", { name: "API keys" })).toHaveCount(0);
});

for (const [name, look] of Object.entries(looks)) {
  test.describe(name, () => {
    test.use(look);

    test("the keys page is accessible", async ({ staff }) => {
      const page = await staff("keys", { role: "admin" });
      await button(page, "New key").click();
      await page.getByLabel("Name").fill("Shopping assistant");
      expect(await violationsOf(page)).toEqual([]);
      await page.keyboard.press("Enter");
      await expect(button(page, "Copy key")).toBeVisible();
      expect(await violationsOf(page)).toEqual([]);
      await page.keyboard.press("Escape");
      await expect(page.getByRole("table", { name: "API keys" })).toBeVisible();
      expect(await violationsOf(page)).toEqual([]);
    });
  });
}
