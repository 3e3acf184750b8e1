import { unchosenOptions, variantOf } from "../catalog/products";
import { useShop, type Options, type Product, type Shop, type Variant } from "../records";
import { Saved, useSaved } from "../saved";

export interface Wanted {
  productId: string;
  options: Options;
  quantity: number;
}

export interface Line {
  product: Product;
  variant: Variant;
  quantity: number;
}

/** Its message is for the shopper. */
export class CartRefusal extends Error {}

const MOST_OF_ONE = 99;
const savedCart = new Saved("shop.cart");

export const useCart = () => linesIn(useShop(), useSaved(savedCart));

export const readCart = (shop: Shop) => linesIn(shop, savedCart.get());

export const countOf = (lines: Line[]) => lines.reduce((sum, line) => sum + line.quantity, 0);

export const priceOf = ({ variant, quantity }: Line) => Number(variant.price) * quantity;

export function mostOf({ isAtHand, quantity }: Variant): number {
  return isAtHand ? Math.min(quantity ?? MOST_OF_ONE, MOST_OF_ONE) : 0;
}

export function addToCart(shop: Shop, wanted: Wanted): void {
  const line = lineFor(shop, wanted);
  const held = readCart(shop).find(({ variant }) => variant === line.variant)?.quantity ?? 0;
  const most = mostOf(line.variant);
  if (held + line.quantity > most) {
    throw new CartRefusal(most ? `Your cart can hold ${most} of these at most.` : "Sold out.");
  }
  setLine(shop, { ...line, quantity: held + line.quantity });
}

/** A quantity of nought removes the line. */
export function setLine(shop: Shop, changed: Line): void {
  const byVariant = new Map([...readCart(shop), changed].map((line) => [line.variant, line]));
  const kept = [...byVariant.values()].filter(({ quantity }) => quantity > 0).map(toWanted);
  savedCart.set(kept.length > 0 ? JSON.stringify(kept) : null);
}

export const emptyCart = () => savedCart.set(null);

function toWanted({ product, variant, quantity }: Line): Wanted {
  return { productId: product.id, options: variant.options, quantity };
}

function lineFor(shop: Shop, { productId, options, quantity }: Wanted): Line {
  const product = shop.products.find(({ id }) => id === productId);
  if (!product) throw new CartRefusal("We don’t sell that.");
  const [unchosen] = unchosenOptions(product, options);
  if (unchosen) throw new CartRefusal(`Choose a ${unchosen.toLowerCase()} first.`);
  const variant = variantOf(product, options);
  if (!variant) throw new CartRefusal("It doesn’t come that way.");
  if (!Number.isInteger(quantity) || quantity < 1) throw new CartRefusal("Choose how many.");
  return { product, variant, quantity };
}

/** What was saved may be damaged, or name something that the shop has dropped since. */
function linesIn(shop: Shop, saved: string | null): Line[] {
  return orNothing(() =>
    (JSON.parse(saved ?? "[]") as Wanted[]).flatMap((wanted) =>
      orNothing(() => [lineFor(shop, wanted)]),
    ),
  );
}

function orNothing(read: () => Line[]): Line[] {
  try {
    return read();
  } catch {
    return [];
  }
}
