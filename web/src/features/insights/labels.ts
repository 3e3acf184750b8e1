import type { Ending } from "./insights";

/** In the order of the chart's stack, from the bottom. */
export const endings: { key: Ending; name: string; meaning: string }[] = [
  {
    key: "helped",
    name: "Helped",
    meaning:
      "The shopper gave a thumbs-up, said thanks for an answer, approved an order change or added to their cart.",
  },
  {
    key: "handed_off",
    name: "Handed off",
    meaning: "A person was called or stepped in, whatever came before or after.",
  },
  {
    key: "unhelpful",
    name: "Not helped",
    meaning: "A thumbs-down, with no sign of help after it.",
  },
  {
    key: "silent",
    name: "Left without a word",
    meaning: "None of these, and no message for 30 minutes. They may or may not have been helped.",
  },
  {
    key: "open",
    name: "Still open",
    meaning: "None of these yet, and a message in the last 30 minutes.",
  },
];

export const evidence = {
  thumbs_up: "Thumbs-up",
  thanks: "Said thanks",
  action: "Approved an order change",
  cart: "Added to cart",
};

export const reasons = {
  asked: "Asked for a person",
  angry: "Was upset",
  unsure: "Assistant was unsure",
  failed: "Repeated failed answers",
  staff: "Staff stepped in",
};

export const topics = {
  help: "Policies and help",
  product_search: "Finding products",
  product_price: "Prices",
  product_stock: "Stock",
  product_fact: "Product details",
  product_overview: "Product overviews",
  product_compare: "Comparisons",
  cart: "Adding to cart",
  order_change: "Order changes",
  human: "Reaching a person",
};
