import type { ReactNode } from "react";
import type { Product } from "../../protocol/activities";
import { phrases } from "../../ui/phrases";
import { ProductCard } from "./ProductCard";
import "./cards.css";

interface Props {
  products: Product[];
  footOf?: (product: Product) => ReactNode;
}

export function ProductList({ products, footOf }: Props) {
  // On a narrow screen the list scrolls sideways, which a keyboard must be able to do too.
  const tabIndex = products.length > 1 ? 0 : undefined;
  return (
    <ul className="product-list" aria-label={phrases.products.label} tabIndex={tabIndex}>
      {products.map((product) => (
        <ProductCard key={product.id} product={product}>
          {footOf?.(product)}
        </ProductCard>
      ))}
    </ul>
  );
}
