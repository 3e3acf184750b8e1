import type { Product } from "../../protocol/activities";
import type { ProductDetails, Variant } from "../../protocol/resources";

/** A value for each option that has one so far. */
export type Choice = Readonly<Record<string, string>>;

export type Standing = "available" | "soldOut" | "notOffered";

/** What was wished for, as far as the product has it, and each option that has only one value. */
export function startingChoice({ options }: Product, wished: Choice): Choice {
  return Object.fromEntries(
    options.flatMap(({ name, values }) => {
      const value = values.length === 1 ? values[0] : values.find((one) => one === wished[name]);
      return value === undefined ? [] : [[name, value]];
    }),
  );
}

function firstUnchosen({ options }: ProductDetails, choice: Choice): string | undefined {
  return options.find(({ name }) => !Object.hasOwn(choice, name))?.name;
}

export function standingOf({ variants }: ProductDetails, choice: Choice): Standing {
  const fitting = variants.filter((variant) => fits(variant, choice));
  if (fitting.length === 0) return "notOffered";
  return fitting.some(({ available }) => available) ? "available" : "soldOut";
}

/** The variant to buy, once every option is chosen. */
export function chosenVariant(product: ProductDetails, choice: Choice): Variant | undefined {
  if (firstUnchosen(product, choice) !== undefined) return undefined;
  return product.variants.find((variant) => variant.available && fits(variant, choice));
}

/** A variant that does not name an option comes in any of its values. */
function fits({ options }: Variant, choice: Choice): boolean {
  return Object.entries(options).every(([name, value]) => (choice[name] ?? value) === value);
}
