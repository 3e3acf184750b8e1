import type { Options, Product, Shop, Variant } from "../records";

export const categoriesOf = (products: Product[]) => [...new Set(products.map((p) => p.category))];

export const isSoldOut = ({ variants }: Product) => !variants.some(({ isAtHand }) => isAtHand);

export function money({ language, currency }: Shop, amount: string | number): string {
  return new Intl.NumberFormat(language, { style: "currency", currency }).format(Number(amount));
}

/** The variants that agree with every option chosen so far. */
export function variantsWith({ variants }: Product, chosen: Options): Variant[] {
  const choices = Object.entries(chosen);
  return variants.filter(({ options }) => choices.every(([name, is]) => options[name] === is));
}

export function unchosenOptions({ options }: Product, chosen: Options): string[] {
  return Object.keys(options).filter((name) => !(name in chosen));
}

/** Undefined until every option is chosen. */
export function variantOf(product: Product, chosen: Options): Variant | undefined {
  return unchosenOptions(product, chosen).length ? undefined : variantsWith(product, chosen)[0];
}

/** Products with every word of the query, in the singular or plural. Matching names come first. */
export function search(products: Product[], query: string): Product[] {
  const stems = wordsOf(query).map((word) => word.replace(/(?<=...)s$/, ""));
  const hasAll = (...texts: string[]) => {
    const words = wordsOf(texts.join(" "));
    return stems.every((stem) => words.some((word) => word.startsWith(stem)));
  };
  return products
    .filter((p) => hasAll(p.id, p.name, p.category, p.description, ...p.tags))
    .sort((a, b) => Number(hasAll(b.name)) - Number(hasAll(a.name)));
}

const wordsOf = (text: string): string[] => text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
