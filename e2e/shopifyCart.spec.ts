import { expect, test, variants } from "./support/shopifyTheme.ts";
import { CART_MODULE, offer } from "./support/themeCart.ts";

// One worker, and so one server, for them all.
test.describe.configure({ mode: "default" });

const TWO_JACKETS = "Add 2 Ridge Jacket in size M to my cart";

test("a variant goes into the theme's cart, whose code loads only with the chat", async ({
  widget,
  page,
  storefront: { theme },
}) => {
  const fetched: string[] = [];
  page.on("request", (request) => fetched.push(request.url()));
  await widget.visit();
  expect(fetched.filter((url) => url.includes("cart") || CART_MODULE.test(url))).toEqual([]);

  const { add } = await offer(widget, TWO_JACKETS);
  await add.click();
  await expect(widget.answer.last()).toContainText("Added 2 × Ridge Jacket (M)");
  expect([...theme.cart]).toEqual([[variants.mediumJacket, 2]]);
});

test("an export's variant is found by its options", async ({ widget, storefront: { theme } }) => {
  const { add } = await offer(widget, "Add the blue Enamel Mug to my cart");
  await add.click();
  await expect(widget.answer.last()).toContainText("Added Enamel Mug (Blue)");
  expect([...theme.cart]).toEqual([[variants.blueMug, 1]]);
});

test("with too few in stock, the shopper is told how many went in", async ({
  widget,
  page,
  storefront: { theme },
}) => {
  theme.cart.set(variants.mediumJacket, 8);
  const { add, told } = await offer(widget, TWO_JACKETS);
  await add.click();
  await expect(widget.answer.last()).toContainText("Added Ridge Jacket (M)");
  await page.reload();
  await expect(told).toHaveText("The shop could add only 1 of 2 to your cart (Size: M)");
});

test("each refusal is put in words for a shopper", async ({
  widget,
  complaints,
  storefront: { theme },
}) => {
  const { add, told } = await offer(widget, TWO_JACKETS);
  theme.cart.set(variants.mediumJacket, 9);
  await add.click();
  await expect(told).toContainText("your cart. The maximum quantity of this item is already");

  theme.stock.clear();
  await add.click();
  await expect(told).toHaveText("Couldn’t add it to your cart. The shop no longer sells it.");

  theme.isDown = true;
  await add.click();
  await expect(told).toHaveText("Couldn’t add it to your cart.");
  expect(complaints.splice(0)).toEqual([expect.stringContaining("503 from")]);
});

const themeAction = (isDefault: boolean, ending = "") => `
  const updateCart = async ({ lines: [{ merchandiseId, quantity }] }) => {
    const id = Number(merchandiseId.replace("gid://shopify/ProductVariant/", ""));
    const body = JSON.stringify({ items: [{ id, quantity }] });
    const response = await fetch(Shopify.routes.root + "cart/add.js", { method: "POST", body });
    document.title = "Redrawn";
    ${ending}
    return response.ok ? {} : { warnings: [{ message: (await response.json()).description }] };
  };
  Shopify.actions = { updateCart: Object.assign(updateCart, { isDefault: () => ${isDefault} }) };`;

for (const [what, script, held, title, said] of [
  ["redraws its cart", themeAction(false), 0, "Redrawn", "Added 2"],
  ["may add only some", themeAction(false), 8, "Redrawn", "only 1 of 2"],
  ["that fails late adds once", themeAction(false, "throw new Error();"), 0, "Redrawn", "Added 2"],
  ["is not called if it may reload the page", themeAction(true), 0, "A store", "Added 2"],
] as const) {
  test(`a theme's action ${what}`, async ({ widget, page, storefront: { theme } }) => {
    theme.script += script;
    theme.cart.set(variants.mediumJacket, held);
    const { add, told } = await offer(widget, TWO_JACKETS);
    await add.click();
    await expect(told).toContainText(said);
    await expect(page).toHaveTitle(title);
    expect(theme.cart.get(variants.mediumJacket)).toBe(Math.min(9, held + 2));
  });
}

for (const when of ["before", "after"]) {
  test(`the page's own tool wins, provided ${when} the chat loads`, async ({
    widget,
    page,
    storefront: { theme },
  }) => {
    const provide = `(window.Deskhand ||= []).push((deskhand) =>
      deskhand.provide("add_to_cart", (item) => (window.taken = item)));`;
    if (when === "before") theme.script += provide;
    const { add, told } = await offer(widget, TWO_JACKETS);
    if (when === "after") await page.evaluate(provide);
    await add.click();
    await expect(told).toContainText("Added 2");
    expect(await page.evaluate("taken.variantId")).toBe(`${variants.mediumJacket}`);
    expect(theme.cart.size).toBe(0);
  });
}

test("a page that is not a theme's is offered no cart", async ({ widget, storefront }) => {
  storefront.theme.script = "";
  const { add } = await offer(widget, TWO_JACKETS);
  await expect(widget.answer).toContainText("I can't reach your cart from here");
  await expect(add).toHaveCount(0);
});
