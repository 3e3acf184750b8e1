import type { Product } from "../records";
import { Picture } from "./Picture";
import { Price } from "./Price";

export function Grid({ products }: { products: Product[] }) {
  return (
    <ul className="grid">
      {products.map((product) => (
        <li key={product.id}>
          <Picture product={product} />
          <a href={product.url}>{product.name}</a>
          <Price variants={product.variants} />
        </li>
      ))}
    </ul>
  );
}
