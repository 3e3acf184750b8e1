const HIDDEN_KINDS = ["EMAIL", "PHONE", "CARD", "IBAN", "SSN", "CPF", "CNPJ", "CODE"] as const;

type HiddenKind = (typeof HIDDEN_KINDS)[number];

const PLACEHOLDER = new RegExp(String.raw`\[(${HIDDEN_KINDS.join("|")})(?:_\d+)?\]`);

/** Splits text around the placeholders that the server puts in place of personal data. */
export function splitPlaceholders(text: string): (string | { hidden: HiddenKind })[] {
  return text
    .split(PLACEHOLDER)
    .map((part, index) => (index % 2 ? { hidden: part as HiddenKind } : part));
}
