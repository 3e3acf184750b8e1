import { Fragment } from "react";
import type { ProductOption } from "../../protocol/activities";
import { phrases } from "../../ui/phrases";

const MOST_LISTED = 6;

export function OptionValues({ option: { name, values, soldOut } }: { option: ProductOption }) {
  // A list that must be cut short spends its room on what can be bought.
  const isCut = values.length > MOST_LISTED;
  const buyable = values.filter((value) => !soldOut.includes(value));
  const listed = isCut ? [...buyable, ...soldOut].slice(0, MOST_LISTED - 1) : values;
  return (
    <p className="product-note product-option" data-is-choice={values.length > 1}>
      <b>{phrases.products.optionName(name)}:</b>{" "}
      {listed.map((value, index) => (
        <Fragment key={value}>
          {index > 0 && ", "}
          {soldOut.includes(value) ? <SoldOut value={value} /> : value}
        </Fragment>
      ))}{" "}
      {isCut && (
        <span className="product-option-rest">
          {phrases.products.more(values.length - listed.length)}
        </span>
      )}
    </p>
  );
}

function SoldOut({ value }: { value: string }) {
  return (
    <>
      <s>{value}</s>
      <span className="visually-hidden"> ({phrases.products.soldOut})</span>
    </>
  );
}
