import type { Product } from "../../protocol/activities";
import { phrases } from "../../ui/phrases";

export function StockBadge({ product: { inStock, delay, quantity } }: { product: Product }) {
  if (delay) {
    return (
      <span className="badge" data-tone="warning">
        {phrases.products.delay[delay]}
      </span>
    );
  }
  if (inStock === null) return null;
  // A shop that takes back-orders is in stock at a count of zero or less.
  const available =
    quantity && quantity > 0 ? phrases.products.countInStock(quantity) : phrases.products.inStock;
  return (
    <span className="badge" data-tone={inStock ? "good" : "danger"}>
      {inStock ? available : phrases.products.outOfStock}
    </span>
  );
}
