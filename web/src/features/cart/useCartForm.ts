import { useState } from "react";
import type { ProductDetails } from "../../protocol/resources";
import { useChatClient } from "../../runtime/hooks";
import type { CartItem } from "../../runtime/surroundings";
import { describeError } from "../../ui/phrases";
import { chosenVariant, startingChoice, type Choice } from "./variants";

/** What came of an attempt. Less `cause`, it is also the result of an `add_to_cart` call. */
export interface Outcome {
  added: boolean;
  options: Choice;
  quantity: number;
  cause?: string;
}

export interface Offer {
  productId: string;
  addToCart: (item: CartItem) => Promise<void>;
  /** Without them, the first click fetches the variants. */
  details?: ProductDetails;
  wished?: Choice;
  quantity?: number;
  onAdded?: (outcome: Outcome) => void;
}

export function useCartForm(offer: Offer) {
  const { productId, addToCart, wished = {}, quantity = 1 } = offer;
  const { api } = useChatClient();
  const [product, setProduct] = useState(offer.details);
  const [picked, setPicked] = useState(wished);
  const [outcome, setOutcome] = useState<Outcome>();
  const [isBusy, setIsBusy] = useState(false);
  const choice = product ? startingChoice(product, picked) : picked;

  function choose(next: Choice) {
    setPicked(next);
    setOutcome(undefined);
  }

  async function addIfChosen(details: ProductDetails): Promise<void> {
    const options = startingChoice(details, picked);
    const variant = chosenVariant(details, options);
    if (!variant) return;
    const verdict = await addToCart({ productId, sku: variant.sku, options, quantity }).then(
      () => ({ added: true }),
      (error: unknown) => ({ added: false, cause: error instanceof Error ? error.message : "" }),
    );
    setOutcome({ ...verdict, options, quantity });
    if (verdict.added) offer.onAdded?.({ added: true, options, quantity });
  }

  async function submit(): Promise<void> {
    if (isBusy) return;
    setIsBusy(true);
    setOutcome(undefined);
    try {
      const details = product ?? (await api.product(productId));
      setProduct(details);
      await addIfChosen(details);
    } catch (error) {
      setOutcome({ added: false, options: choice, quantity, cause: describeError(error) });
    }
    setIsBusy(false);
  }

  return { product, choice, quantity, outcome, isBusy, choose, submit };
}
