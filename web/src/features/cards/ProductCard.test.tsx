import { fireEvent, render } from "@testing-library/react";
import { expect, test } from "vitest";
import type { Product } from "../../protocol/activities";
import { ProductCard } from "./ProductCard";

const bare: Product = {
  id: "mug",
  name: "Mug",
  category: "",
  brand: "",
  price: null,
  compareAtPrice: null,
  inStock: null,
  delay: null,
  quantity: null,
  image: null,
  url: null,
  summary: "",
  options: [],
};

const card = (facts: Partial<Product>) =>
  render(<ProductCard product={{ ...bare, ...facts }} />).container;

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
  for (const image of page.querySelectorAll("img")) fireEvent.error(image);
  expect(page.querySelector(".product-image > *")?.localName).toBe("svg");
});

test("only a safe address is linked", () => {
  expect(card({ url: "/mug" }).querySelector("a")?.href).toBe(`${location.origin}/mug`);
  expect(card({ url: "javascript:alert(1)" }).querySelector("a")).toBeNull();
});
