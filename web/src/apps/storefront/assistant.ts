/** All that the shop does with the widget, besides the script tag in shop.html. */
import type { HostTask } from "../../loader/hostApi";
import { addToCart } from "./cart/cart";
import type { Product, Shop } from "./records";

/** Runs now, or as soon as the widget's script has arrived. */
function withDeskhand(use: HostTask): void {
  (window.Deskhand ||= []).push(use);
}

export function offerCart(shop: Shop): void {
  withDeskhand((deskhand) =>
    deskhand.provide("add_to_cart", ({ productId, options, quantity }) =>
      addToCart(shop, { productId, options, quantity }),
    ),
  );
}

export function showProduct({ id }: Product): void {
  withDeskhand((deskhand) => deskhand.setPage({ productId: id }));
}

export function identify(token: string | null): void {
  withDeskhand((deskhand) => deskhand.identify(token));
}

export function whenTokenExpires(renew: () => void): void {
  withDeskhand((deskhand) => deskhand.on("expiring", renew));
}

export const forgetShopper = () => withDeskhand((deskhand) => deskhand.reset());

export const openChat = () => withDeskhand((deskhand) => deskhand.open());

export const ask = (question: string) => withDeskhand((deskhand) => deskhand.ask(question));
