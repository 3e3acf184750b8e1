import { expect, test } from "vitest";
import type { Options, Shop } from "../records";
import { addToCart, countOf, readCart } from "./cart";

const variant = (Size: string, quantity: number | null) => ({
  options: { Size },
  price: "5.00",
  isAtHand: quantity !== 0,
  quantity,
});
const variants = [variant("S", 2), variant("M", null), variant("L", 0)];
const shop = {
  products: [{ id: "cap", options: { Size: ["S", "M", "L"] }, variants }],
} as unknown as Shop;

const add = (options: Options, quantity = 1, productId = "cap") =>
  addToCart(shop, { productId, options, quantity });

test("each variant has one line, which keeps its place", () => {
  add({ Size: "S" });
  add({ Size: "M" }, 30);
  add({ Size: "S" });
  expect(readCart(shop).map((line) => [line.variant.options.Size, line.quantity])).toEqual([
    ["S", 2],
    ["M", 30],
  ]);
});

test.each<[Parameters<typeof add>, string]>([
  [[{ Size: "S" }, 2], "2 of these at most"],
  [[{ Size: "L" }], "Sold out"],
  [[{}], "Choose a size"],
  [[{ Size: "XXL" }], "doesn’t come that way"],
  [[{ Size: "M" }, -1], "how many"],
  [[{ Size: "M" }, 1, "hat"], "don’t sell"],
])("%j is refused, and the cart is left as it was", (wanted, cause) => {
  add({ Size: "S" });
  expect(() => add(...wanted)).toThrow(cause);
  expect(countOf(readCart(shop))).toBe(1);
});

test.each([
  ["{", 0],
  ["7", 0],
  [
    '[null, {"productId": "hat"}, {"productId": "cap", "options": {"Size": "M"}, "quantity": 3}]',
    3,
  ],
])("of a damaged cart %s, what can be read is kept", (saved, count) => {
  localStorage.setItem("shop.cart", saved);
  expect(countOf(readCart(shop))).toBe(count);
});
