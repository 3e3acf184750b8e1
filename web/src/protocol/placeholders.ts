export type HiddenKind = "EMAIL" | "PHONE" | "CARD" | "SSN";

const PLACEHOLDER = /\[(EMAIL|PHONE|CARD|SSN)(?:_\d+)?\]/;

/** Splits text around the placeholders that the server puts in place of personal data. */
export function splitPlaceholders(text: string): (string | { hidden: HiddenKind })[] {
  return text
    .split(PLACEHOLDER)
    .map((part, index) => (index % 2 ? { hidden: part as HiddenKind } : part));
}
