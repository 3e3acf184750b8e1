import { useShop, type Variant } from "../records";
import { money } from "./products";

/** The lowest price among some variants. */
export function Price({ variants }: { variants: Variant[] }) {
  const shop = useShop();
  const [cheapest, ...others] = [...variants].sort((a, b) => Number(a.price) - Number(b.price));
  if (!cheapest) return null;
  const { price, compareAtPrice } = cheapest;
  return (
    <p className="price" data-sale={compareAtPrice !== null}>
      {others.some((other) => other.price !== price) && "From "}
      {money(shop, price)}
      {compareAtPrice && (
        <s>
          <span className="visually-hidden"> was </span>
          {money(shop, compareAtPrice)}
        </s>
      )}
    </p>
  );
}
