import { expect, test } from "./support/fixtures.ts";

test("the API's viewer works under its content security policy", async ({ page }) => {
  await page.goto("/docs");
  await expect(page.getByText("/api/chat").first()).toBeVisible();
});
