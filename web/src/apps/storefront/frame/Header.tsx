import { Search, ShoppingBag } from "lucide-react";
import { CART, currentFilter, HOME } from "../addresses";
import { countOf, useCart } from "../cart/cart";
import icon from "../icon.svg";
import { useShop } from "../records";
import { Account } from "./Account";
import "./frame.css";

export function Header() {
  const { name } = useShop();
  const count = countOf(useCart());
  return (
    <header className="masthead">
      <a className="skip" href="#content">
        Skip to content
      </a>
      <p className="demo-note">A demo shop: the chat is real, but nothing is for sale.</p>
      <div className="masthead-row">
        <a className="brand" href={HOME}>
          <img src={icon} alt="" width={32} height={32} />
          <span>{name}</span>
        </a>
        <form className="search" role="search" action={HOME}>
          <input
            type="search"
            name="q"
            aria-label="Search products"
            placeholder="Search products"
            defaultValue={currentFilter().query}
          />
          <button type="submit" aria-label="Search">
            <Search />
          </button>
        </form>
        <Account />
        <a
          className="cart-link"
          href={CART}
          aria-label={`Cart, ${count} ${count === 1 ? "item" : "items"}`}
        >
          <ShoppingBag />
          {count > 0 && <span key={count}>{count}</span>}
        </a>
      </div>
    </header>
  );
}
