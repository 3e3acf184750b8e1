import { looks, violationsOf } from "./support/accessibility.ts";
import { overflowOf, shiftsOf } from "./support/layout.ts";
import { expect, Storefront, test } from "./support/storefront.ts";

test("products are found by category and by search", async ({ storefront, page }) => {
  await expect(storefront.products).toHaveCount(30);
  await storefront.follow("Tents");
  await expect(storefront.products).toHaveText([/Alpine.*\$349\.99/, /Basecamp.*\$499\.99/]);

  await page.getByRole("searchbox").fill("WATERPROOF jackets");
  await page.keyboard.press("Enter");
  await expect(storefront.products).toHaveText([/Stormline/]);

  await page.getByRole("searchbox").fill("<b>kayak</b> paddle");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("heading", { level: 1 })).toContainText("<b>kayak</b> paddle");
  await expect(storefront.products).toHaveCount(0);
});

test("a variant goes into a cart that outlasts reloads and is shared by tabs", async ({
  storefront,
  page,
  context,
}) => {
  await storefront.follow("Timberline Fleece Pullover");
  await page.getByRole("radio", { name: "Gray" }).check();
  await storefront.button("Add to cart").click();
  await expect(page.getByRole("main").getByRole("status")).toHaveText("Choose a size first.");
  await page.getByRole("radio", { name: "L , sold out" }).check();
  await expect(storefront.button("Add to cart")).toBeDisabled();
  await page.getByRole("radio", { name: "S", exact: true }).check();
  await expect(page.getByText("Only 4 left")).toBeVisible();
  await storefront.button("Add to cart").click();

  await storefront.follow("View cart");
  for (let more = 0; more < 3; more++) await storefront.button("One more").click();
  await expect(storefront.button("One more")).toBeDisabled();
  await page.reload();
  await expect(storefront.cartLines).toHaveText([/Size: S · Color: Gray\$299\.96/]);
  await expect(page.getByRole("region", { name: "Summary" })).toContainText("no checkout");

  const otherTab = new Storefront(await context.newPage());
  await otherTab.page.goto("/shop/cart");
  await otherTab.button("Remove Timberline Fleece Pullover").click();
  await expect(page.getByText("Your cart is empty.")).toBeVisible();
});

test("a shop that fails to load says so, and can be tried again", async ({ storefront, page }) => {
  await page.route("**/api/demo/storefront", (route) => route.abort(), { times: 1 });
  await page.reload();
  await expect(page.getByRole("heading")).toHaveText("The shop didn’t load");
  expect(await violationsOf(page)).toEqual([]);
  await storefront.button("Try again").click();
  await expect(storefront.products).toHaveCount(30);
});

test("the chat page leads to the shop, and a card to its product", async ({
  widget,
  page,
  shopUrl,
}) => {
  await page.goto(shopUrl);
  await page.getByRole("link", { name: "Visit the shop" }).click();
  await widget.open();
  await widget.ask("Got any tents?");
  const cards = widget.chat.getByRole("list", { name: "Products" });
  await cards.getByRole("link", { name: "Alpine Explorer Tent" }).click();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Alpine Explorer Tent");
  await expect(widget.turns).toContainText(["Got any tents?"]);
});

const PAGES = ["", "?q=kayak+paddle", "/products/P020", "/cart", "/help/KB001", "/products/none"];

for (const [name, look] of Object.entries(looks)) {
  test.describe(name, () => {
    test.use(look);

    test("no page shifts, scrolls sideways or has an axe violation", async ({
      storefront,
      widget,
      page,
    }) => {
      await storefront.signInAsJohn();
      await storefront.follow("Meadow 40 Sleeping Bag");
      await storefront.button("Add to cart").click();

      for (const path of PAGES) {
        await widget.visit(`/shop${path}`);
        await expect(storefront.cartLink).toBeVisible();
        const found = {
          shifts: await shiftsOf(page),
          overflow: await overflowOf(page.locator("body")),
          violations: await violationsOf(page),
        };
        expect(found, path).toEqual({ shifts: 0, overflow: 0, violations: [] });
      }
    });
  });
}
