import { forgetShopper, identify, whenTokenExpires } from "./assistant";
import { emptyCart } from "./cart/cart";
import { fetchIdentity, useShop, type Customer, type Shop } from "./records";
import { Saved, useSaved } from "./saved";

const savedId = new Saved("shop.customer");
let identifiedId: string | null = null;

const customerOf = (shop: Shop, id: string | null) => shop.customers.find((c) => c.id === id);

export const useCustomer = () => customerOf(useShop(), useSaved(savedId));

export async function signIn({ id }: Customer): Promise<void> {
  identify(await fetchIdentity(id));
  savedId.set((identifiedId = id));
}

export function signOut(): void {
  forgetShopper();
  emptyCart();
  savedId.set(null);
}

/** Tells the widget who is signed in: now, and whenever another tab changes that. */
export async function followAccount(shop: Shop): Promise<void> {
  async function tellWidget() {
    const id = (identifiedId = savedId.get());
    const customer = customerOf(shop, id);
    const token = customer ? await fetchIdentity(customer.id) : null;
    if (savedId.get() === id) identify(token);
  }
  whenTokenExpires(() => void tellWidget());
  savedId.subscribe(() => {
    if (savedId.get() !== identifiedId) void tellWidget();
  });
  await tellWidget();
}
