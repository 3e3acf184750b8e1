import { Info, ShoppingBag } from "lucide-react";
import { useRef } from "react";
import { HOME } from "../addresses";
import { money } from "../catalog/products";
import { Empty } from "../frame/Empty";
import { Title } from "../frame/Title";
import { useShop } from "../records";
import { priceOf, useCart } from "./cart";
import { CartLine } from "./CartLine";
import "./cart.css";

export function CartPage() {
  const shop = useShop();
  const lines = useCart();
  const subtotal = lines.reduce((sum, line) => sum + priceOf(line), 0);
  const headingRef = useRef<HTMLHeadingElement>(null);

  return (
    <>
      <Title text="Your cart" />
      <h1 className="page-title" ref={headingRef} tabIndex={-1}>
        Your cart
      </h1>
      {lines.length === 0 ? (
        <Empty icon={ShoppingBag} text="Your cart is empty." />
      ) : (
        <div className="cart">
          <ul aria-label="In your cart">
            {lines.map((line) => (
              <CartLine
                key={JSON.stringify([line.product.id, line.variant.options])}
                line={line}
                onRemove={() => headingRef.current?.focus()}
              />
            ))}
          </ul>
          <section className="summary" aria-label="Summary">
            <h2>
              Subtotal <span>{money(shop, subtotal)}</span>
            </h2>
            <p>
              <Info />
              This demo has no checkout. Your cart is kept in this browser, and nothing is ordered
              or charged.
            </p>
            <a className="button" href={HOME}>
              Keep browsing
            </a>
          </section>
        </div>
      )}
    </>
  );
}
