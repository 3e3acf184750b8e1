import { expect, test } from "./support/storefront.ts";

const BOOTS = "TrailMaster Hiking Boots";

test("a guest's question ends with the chosen size in the shop's cart", async ({
  storefront,
  widget,
  page,
  shopUrl,
}) => {
  await widget.open();
  expect([page.url(), widget.frame.url()].map((url) => new URL(url).hostname)).toEqual([
    "localhost",
    new URL(shopUrl).hostname,
  ]);
  await widget.ask("Do you have waterproof hiking boots?");
  const offer = widget.chat.getByRole("group", { name: BOOTS });
  await offer.getByRole("button", { name: "Add to cart" }).click();
  await offer.getByLabel("Size").selectOption("10");
  await expect(storefront.cartLink).toHaveAccessibleName("Cart, 0 items");
  await offer.getByRole("button", { name: "Add to cart" }).click();
  await expect(offer.getByRole("status")).toHaveText(/Added to cart.*10/);
  await expect(storefront.cartLink).toHaveAccessibleName("Cart, 1 item");

  await widget.visit("/shop/cart");
  await expect(storefront.cartLines).toHaveText([/TrailMaster.*Size: 10\$189\.99/]);
  await expect(widget.turns).toContainText(["waterproof hiking boots"]);
});

test("“add it to my cart” adds once, on a click and not on a reload", async ({
  storefront,
  widget,
  page,
}) => {
  await widget.open();
  await widget.ask("Can I get the Alpine Explorer Tent right now?");
  await widget.ask("add it to my cart");
  const add = widget.turns.nth(1).getByRole("button", { name: "Add to cart" });
  await expect(add).toBeVisible();
  await expect(storefront.cartLink).toHaveAccessibleName("Cart, 0 items");
  await add.click();
  await expect(storefront.cartLink).toHaveAccessibleName("Cart, 1 item");
  const confirmation = widget.chat.locator(".markdown").last();
  await expect(confirmation).toContainText(/added|in your cart/i);

  await page.reload();
  await expect(widget.chat.getByText("Added to cart")).toBeVisible();
  await expect(add).toHaveCount(0);
  await expect(storefront.cartLink).toHaveAccessibleName("Cart, 1 item");
});

test("on a laptop, the open chat leaves the cart in reach", async ({
  storefront,
  widget,
  page,
}) => {
  await page.setViewportSize({ width: 1280, height: 720 });
  await widget.open();
  await storefront.cartLink.click();
  await expect(page).toHaveURL(/cart$/);
});

test("the shop's refusal reaches the card", async ({ storefront, widget }) => {
  await storefront.follow(BOOTS);
  await storefront.page.getByRole("radio", { name: "13" }).check();
  await storefront.button("Add to cart").click();
  await storefront.button("Ask about this product").click();
  await widget.ask("add 3 of these in size 13 to my cart");
  await widget.chat.getByRole("button", { name: "Add 3 to cart" }).click();
  await expect(widget.chat.getByText("Your cart can hold 3 of these at most.")).toBeVisible();
  await expect(storefront.cartLink).toHaveAccessibleName("Cart, 1 item");
});

test("“this” is the product on each page that the chat follows the shopper to", async ({
  storefront,
  widget,
}) => {
  await storefront.follow(BOOTS);
  await storefront.button("Ask about this product").click();
  await widget.ask("is this waterproof?");
  await expect(widget.answer).toContainText("Waterproof leather");

  await widget.visit("/shop/products/P006");
  await expect(widget.turns).toHaveCount(1);
  await widget.ask("is this waterproof?");
  await expect(widget.answer).toContainText("waterproof and fog-proof");
});

test("a signed-in customer approves a return on a later page", async ({ storefront, widget }) => {
  await storefront.signInAsJohn();
  await widget.open();
  await widget.ask("I want to return the backpack from ORD-1003");
  const action = widget.chat.locator(".action-card");
  await expect(action.getByRole("definition")).toHaveText(["1 × SummitPack 65L Backpack"]);

  await widget.visit("/shop/help/KB001");
  await action.getByRole("button", { name: "Request return" }).click();
  await expect(action).toContainText("Requested");
  await expect(action.getByRole("button")).toHaveCount(0);
});

test("signing in and out reaches every tab, and leaves nothing", async ({
  storefront,
  widget,
  request,
  shopUrl,
  context,
}) => {
  const otherTab = await widget.inNewTab();
  await storefront.signInAsJohn();
  await storefront.follow("Wayfinder Compass");
  await storefront.button("Add to cart").click();
  await widget.open();
  await widget.ask("How is ORD-1002 coming along?");
  await otherTab.open();
  await expect(otherTab.chat.getByRole("group", { name: "Order ORD-1002" })).toBeVisible();
  const headers = { Authorization: `Bearer ${await widget.storedValue("token")}` };
  const statusOfToken = async () =>
    (await request.get(`${shopUrl}/api/threads`, { headers })).status();
  expect(await statusOfToken()).toBe(200);

  await storefront.button("Sign out").press("Enter");
  for (const tab of [widget, otherTab]) {
    await expect(tab.panel).toBeHidden();
    expect(await tab.stored()).toEqual({});
  }
  await expect.poll(statusOfToken).toBe(401);
  expect(await context.storageState()).toEqual({ cookies: [], origins: [] });

  await otherTab.open();
  await expect(otherTab.welcome).toBeVisible();
  await otherTab.ask("How is ORD-1002 coming along?");
  await expect(otherTab.answer).toContainText("email");
  await expect(otherTab.chat.getByRole("group", { name: "Order ORD-1002" })).toHaveCount(0);
});
