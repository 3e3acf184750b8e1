import { fireEvent, render } from "@testing-library/react";
import { expect, test } from "vitest";
import { bareProduct } from "../../../testing/products";
import type { Product } from "../../protocol/activities";
import { ProductCard } from "./ProductCard";

const card = (facts: Partial<Product>) =>
  render(<ProductCard product={{ ...bareProduct, ...facts }} />).container;

test.each([
  [{}, "Mug"],
  [{ inStock: true, quantity: 4 }, "Mug4 in stock"],
  [{ inStock: true, quantity: -2 }, "MugIn stock"],
  [{ delay: "preorder" as const }, "MugPreorder"],
  [{ inStock: false, quantity: 0 }, "MugOut of stock"],
  [{ price: "$8.00", compareAtPrice: "$9.00" }, "Mug$8.00Was $9.00"],
])("a card with %j claims no more than that", (facts, text) => {
  expect(card(facts).textContent).toBe(text);
});

test("a picture that fails to load gives way to an icon", () => {
  const page = card({ image: "/gone.png" });
  expect(page.querySelector(".product-image > *")?.localName).toBe("img");
  for (const image of page.querySelectorAll("img")) fireEvent.error(image);
  expect(page.querySelector(".product-image > *")?.localName).toBe("svg");
});

test("only a safe address is linked", () => {
  expect(card({ url: "/mug" }).querySelector("a")?.href).toBe(`${location.origin}/mug`);
  expect(card({ url: "javascript:alert(1)" }).querySelector("a")).toBeNull();
});

test.each([
  ["S M L", "M", "Size: S, M (sold out), L"],
  ["1 2 3 4 5 6 7 8", "1 2", "Size: 3, 4, 5, 6, 7 +3 more"],
  ["1 2 3 4 5 6 7", "1 2 3", "Size: 4, 5, 6, 7, 1 (sold out) +2 more"],
])("sizes %s, with %s sold out, read “%s”", (values, soldOut, text) => {
  const options = [{ name: "Size", values: values.split(" "), soldOut: soldOut.split(" ") }];
  expect(card({ options }).querySelector(".product-option")?.textContent.trim()).toBe(text);
});
