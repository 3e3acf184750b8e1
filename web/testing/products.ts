import type { Product } from "../src/protocol/activities";

export const bareProduct: Product = {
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
