import type { Message, ToolCall } from "@ag-ui/core";
import { parseObject } from "../../protocol/json";
import { textOf } from "../../protocol/messages";
import type { Outcome } from "../cart/useCartForm";

type Item = Pick<Outcome, "options" | "quantity">;

export function CartOffer({ call }: { call: ToolCall }) {
  const offer = parseObject<Item & { product_id: string }>(call.function.arguments);
  return (
    <p className="told">
      Shopper was offered “Add to cart” for {offer.product_id} ({describe(offer)})
    </p>
  );
}

/** What the shop's page said of the click. */
export function CartReport({ message }: { message: Message }) {
  const outcome = parseObject<Outcome>(textOf(message));
  return (
    <p className="told">
      {outcome.added ? "Shopper added it to their cart" : "The shop could not add it to the cart"} (
      {describe(outcome)})
    </p>
  );
}

function describe({ options = {}, quantity = 1 }: Partial<Item>): string {
  const chosen = Object.entries(options).map(([name, value]) => `${name}: ${value}`);
  return [...chosen, `Quantity: ${quantity}`].join(", ");
}
