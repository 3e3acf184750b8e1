import { Check, CircleAlert } from "lucide-react";
import { phrases } from "../../ui/phrases";
import type { Outcome } from "./useCartForm";

/** The live region is there before its words are, or a screen reader would not say them. */
export function CartOutcome({ outcome }: { outcome: Outcome | undefined }) {
  return (
    <div className="cart-outcome" role="status">
      {outcome && (
        <p className="notice" data-tone={outcome.added ? "good" : "danger"}>
          {outcome.added ? <Check /> : <CircleAlert />}
          {describe(outcome)}
        </p>
      )}
    </div>
  );
}

function describe({ added, options, quantity, cause = "" }: Outcome): string {
  if (!added) return `${phrases.cart.failed} ${cause}`.trim();
  const chosen = Object.entries(options)
    .map(([name, value]) => `${phrases.products.optionName(name)}: ${value}`)
    .join(", ");
  return phrases.cart.added(quantity) + (chosen && ` (${chosen})`);
}
