import type { Widget } from "./widget.ts";

/** The script that the loader fetches for a platform's cart. */
export const CART_MODULE = /assets\/(shopify|woocommerce)-/;

/** Opens the chat on a theme's page and makes a wish. Gives the card's button and its outcome. */
export async function offer(widget: Widget, wish: string) {
  await widget.visit();
  const module = widget.page.waitForResponse(CART_MODULE);
  await widget.open();
  await (await module).finished();
  await widget.ask(wish);
  return { add: widget.chat.locator(".cart-button"), told: widget.chat.locator(".cart-outcome") };
}
