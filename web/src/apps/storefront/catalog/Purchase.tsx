import { useState, type ReactNode } from "react";
import { CART } from "../addresses";
import { addToCart, CartRefusal } from "../cart/cart";
import { useShop, type Options, type Product } from "../records";
import { variantsWith } from "./products";

interface Props {
  product: Product;
  chosen: Options;
  children: ReactNode;
}

export function Purchase({ product, chosen, children }: Props) {
  const shop = useShop();
  const [outcome, setOutcome] = useState<{ of: Options; refusal?: string }>();
  const canBeBought = variantsWith(product, chosen).some(({ isAtHand }) => isAtHand);

  function add() {
    try {
      addToCart(shop, { productId: product.id, options: chosen, quantity: 1 });
      setOutcome({ of: chosen });
    } catch (error) {
      if (!(error instanceof CartRefusal)) throw error;
      setOutcome({ of: chosen, refusal: error.message });
    }
  }

  return (
    <div className="purchase">
      <button type="button" className="button" disabled={!canBeBought} onClick={add}>
        Add to cart
      </button>
      {children}
      <p role="status" data-refused={outcome?.refusal !== undefined}>
        {outcome?.of === chosen &&
          (outcome.refusal ?? (
            <>
              Added to your cart. <a href={CART}>View cart</a>
            </>
          ))}
      </p>
    </div>
  );
}
