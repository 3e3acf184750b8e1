import type { ReactNode } from "react";
import type { Product } from "../../protocol/activities";
import { ExternalLink } from "../../ui/ExternalLink";
import { phrases } from "../../ui/phrases";
import { recordUrl } from "../../ui/urls";
import { OptionValues } from "./OptionValues";
import { ProductImage } from "./ProductImage";
import { StockBadge } from "./StockBadge";

/** `children` go across the foot of the card. */
export function ProductCard({ product, children }: { product: Product; children?: ReactNode }) {
  const { name, price, compareAtPrice, summary, options } = product;
  // Shops often give several products one name, and tell them apart by these.
  const label = product.brand && [product.brand, product.category].filter(Boolean).join(" · ");
  return (
    <li className="card product-card">
      <ProductImage address={product.image} />
      <div className="product-details">
        <h3>
          <ExternalLink href={recordUrl(product.url)}>{name}</ExternalLink>
        </h3>
        {label && <p className="product-note">{label}</p>}
        <p className="product-offer">
          {price && <strong>{price}</strong>}
          {compareAtPrice && (
            <s>
              <span className="visually-hidden">{phrases.products.formerPrice} </span>
              {compareAtPrice}
            </s>
          )}
          <StockBadge product={product} />
        </p>
        {summary && <p className="product-note">{summary}</p>}
        {options.map((option) => (
          <OptionValues key={option.name} option={option} />
        ))}
      </div>
      {children}
    </li>
  );
}
