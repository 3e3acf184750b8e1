import type { Product } from "../records";
import { isSoldOut } from "./products";

export function Picture({ product }: { product: Product }) {
  const isOnSale = product.variants.some(({ compareAtPrice }) => compareAtPrice);
  const flag = isSoldOut(product) ? "Sold out" : isOnSale && "Sale";
  return (
    <div className="picture">
      {product.image && <img src={product.image} alt="" />}
      {flag && <span data-flag={flag}>{flag}</span>}
    </div>
  );
}
