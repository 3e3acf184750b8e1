import { offer } from "./support/themeCart.ts";
import { expect, test } from "./support/wooTheme.ts";

// One worker, and so one server, for them all.
test.describe.configure({ mode: "default" });

const TWO_MILLS = "Add 2 Pepper Mill to my cart";

test("a choice goes in by its slug, and the theme's carts are told", async ({
  widget,
  page,
  storefront: { theme },
}) => {
  const { add } = await offer(widget, "Add the black & white Enamel Mug to my cart");
  await add.click();
  await expect(widget.answer.last()).toContainText("Added Enamel Mug (Black & White)");
  const variation = [{ attribute: "pa_colour", value: "bw" }];
  expect(theme.cart).toEqual([{ id: 16, quantity: 1, variation }]);
  expect(await page.evaluate("heard")).toEqual([
    "wc-blocks_added_to_cart",
    "wc_fragment_refresh",
    "wc_update_cart",
  ]);
});

test("each refusal is put in words, on a page without WordPress's link", async ({
  widget,
  complaints,
  storefront: { theme },
}) => {
  theme.head = `<script>woocommerce_params = { wc_ajax_url: "/store/?wc-ajax=%%endpoint%%" }</script>`;
  const { add, told } = await offer(widget, TWO_MILLS);
  theme.stock = 1;
  await add.click();
  await expect(told).toContainText(
    'your cart. There is not enough of "Pepper Mill" (1 remaining).',
  );

  theme.stock = undefined;
  await add.click();
  await expect(told).toHaveText("Couldn’t add it to your cart. The shop no longer sells it.");

  theme.isDown = true;
  await add.click();
  await expect(told).toHaveText("Couldn’t add it to your cart.");
  expect(complaints.splice(0)).toEqual([expect.stringContaining("503 from")]);
  expect(theme.cart).toEqual([]);
});

test("no cart is offered where the API has another origin", async ({ widget, storefront }) => {
  const elsewhere = storefront.url.replace("localhost", "127.0.0.1");
  storefront.theme.head = `<link rel="https://api.w.org/" href="${elsewhere}/wp-json/" />`;
  const { add } = await offer(widget, TWO_MILLS);
  await expect(widget.answer).toContainText("I can't reach your cart from here");
  await expect(add).toHaveCount(0);
});
