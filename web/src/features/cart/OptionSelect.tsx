import { ChevronDown } from "lucide-react";
import { useId } from "react";
import type { ProductOption } from "../../protocol/activities";
import type { ProductDetails } from "../../protocol/resources";
import { phrases } from "../../ui/phrases";
import { standingOf, type Choice } from "./variants";

interface Props {
  product: ProductDetails;
  option: ProductOption;
  choice: Choice;
  onChange: (choice: Choice) => void;
}

/** What cannot be bought is marked but can be picked, or some combinations could not be reached. */
export function OptionSelect({ product, option: { name, values }, choice, onChange }: Props) {
  const id = useId();

  function labelOf(value: string): string {
    const standing = standingOf(product, { ...choice, [name]: value });
    // The button speaks for the chosen value, whose label has little room.
    const isPlain = standing === "available" || value === choice[name];
    return isPlain ? value : `${value} – ${phrases.cart[standing]}`;
  }

  return (
    <div className="cart-option">
      <label htmlFor={id}>{phrases.products.optionName(name)}</label>
      <select
        className="entry-box"
        id={id}
        required
        value={choice[name] ?? ""}
        onChange={({ target }) => onChange({ ...choice, [name]: target.value })}
      >
        <option value="" disabled>
          {phrases.cart.choose}
        </option>
        {values.map((value) => (
          <option key={value} value={value}>
            {labelOf(value)}
          </option>
        ))}
      </select>
      <ChevronDown />
    </div>
  );
}
