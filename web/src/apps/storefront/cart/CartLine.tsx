import { Minus, Plus } from "lucide-react";
import { Picture } from "../catalog/Picture";
import { money } from "../catalog/products";
import { useShop } from "../records";
import { mostOf, priceOf, setLine, type Line } from "./cart";

export function CartLine({ line, onRemove }: { line: Line; onRemove: () => void }) {
  const shop = useShop();
  const { product, variant, quantity } = line;
  const options = Object.entries(variant.options).map(([name, value]) => `${name}: ${value}`);

  // Not `disabled`, which would drop the keyboard's focus on reaching a limit.
  const stepTo = (next: number) => {
    const isAllowed = next >= 1 && (next < quantity || next <= mostOf(variant));
    const onClick = () => setLine(shop, { ...line, quantity: next });
    return isAllowed ? { onClick } : { "aria-disabled": true };
  };

  function remove() {
    setLine(shop, { ...line, quantity: 0 });
    onRemove();
  }

  return (
    <li className="cart-line">
      <Picture product={product} />
      <div>
        <a href={product.url}>{product.name}</a>
        <p>{options.join(" · ")}</p>
      </div>
      <strong>{money(shop, priceOf(line))}</strong>
      <div className="stepper" role="group" aria-label={`Quantity of ${product.name}`}>
        <button type="button" aria-label="One fewer" {...stepTo(quantity - 1)}>
          <Minus />
        </button>
        <output>{quantity}</output>
        <button type="button" aria-label="One more" {...stepTo(quantity + 1)}>
          <Plus />
        </button>
      </div>
      <button
        type="button"
        className="remove"
        aria-label={`Remove ${product.name}`}
        onClick={remove}
      >
        Remove
      </button>
    </li>
  );
}
