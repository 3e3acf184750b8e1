import type { Options, Product } from "../records";
import { variantsWith } from "./products";

interface Props {
  product: Product;
  option: string;
  chosen: Options;
  onChange: (chosen: Options) => void;
}

/** A sold-out value can still be chosen, or one choice could lock the shopper out of another. */
export function OptionChoice({ product, option, chosen, onChange }: Props) {
  return (
    <fieldset className="option">
      <legend>{option}</legend>
      {product.options[option]?.map((value) => {
        const choice = { ...chosen, [option]: value };
        const isAtHand = variantsWith(product, choice).some((variant) => variant.isAtHand);
        return (
          <label key={value} data-sold-out={!isAtHand}>
            <input
              type="radio"
              name={option}
              checked={chosen[option] === value}
              onChange={() => onChange(choice)}
            />
            {value}
            {!isAtHand && <span className="visually-hidden">, sold out</span>}
          </label>
        );
      })}
    </fieldset>
  );
}
