import type { Field, FieldValue } from "../../protocol/activities";
import { phrases } from "../../ui/phrases";
import { documentOf, isValid } from "./documents";

/** What a control holds: its text, the place of its choice, or whether it is ticked. */
export type Entry = string | boolean;
type Reading = { value: FieldValue | null } | { fault: string };

/** A box cannot say "neither", so a boolean that may be left out is a choice. */
export function isBox({ type, required, oneOf }: Field): boolean {
  return type === "boolean" && required && (!oneOf || isConsent(oneOf));
}

export function choicesOf(field: Field): Field["oneOf"] {
  if (field.type !== "boolean") return field.oneOf;
  const { yes, no } = phrases.form;
  return (
    field.oneOf ?? [
      { const: true, title: yes },
      { const: false, title: no },
    ]
  );
}

export function firstEntry(field: Field, language: string): Entry {
  const given = field.masked ?? field.default;
  if (isBox(field)) return given === true;
  const place = choicesOf(field)?.findIndex((choice) => choice.const === given);
  if (place !== undefined) return place < 0 ? "" : String(place);
  return typeof given === "number" ? written(given, language) : String(given ?? "");
}

/** The server checks again, and checks more. */
export function read(field: Field, entry: Entry, language: string): Reading {
  const { faults } = phrases.form;
  if (typeof entry === "boolean") {
    return entry || !field.oneOf ? { value: entry } : { fault: faults.tick };
  }
  const [text, choices] = [entry.trim(), choicesOf(field)];
  if (!text) return field.required ? { fault: faults[choices ? "choice" : "required"] } : EMPTY;
  if (choices) return { value: choices[Number(text)]?.const ?? null };
  if (text === field.masked) return { value: field.default };
  if (field.type !== "string") return readNumber(field, text, language);
  const fault = faultInText(field, text);
  return fault ? { fault } : { value: text };
}

const EMPTY = { value: null };

function isConsent(choices: NonNullable<Field["oneOf"]>): boolean {
  return choices.length === 1 && choices[0]?.const === true;
}

function faultInText(field: Field, text: string): string | undefined {
  const { faults } = phrases.form;
  const { format, minLength, maxLength } = field;
  const document = documentOf(field);
  if (format && document && !isValid(text, document)) return faults[format];
  if (format === "email" && !/^[^\s@]+@[^\s@]+\.[^\s@]+$/.test(text)) return faults.email;
  if (format === "phone" && text.replace(/\D/g, "").length < 7) return faults.phone;
  if (format) return undefined;
  const { length } = Array.from(text);
  if (minLength && length < minLength) return faults.minLength(minLength);
  return maxLength && length > maxLength ? faults.maxLength(maxLength) : undefined;
}

function readNumber(field: Field, text: string, language: string): Reading {
  const { faults } = phrases.form;
  const value = parseNumber(text, language);
  if (field.type === "integer" && !Number.isInteger(value)) return { fault: faults.integer };
  if (!Number.isFinite(value)) return { fault: faults.number(written(1500.75, language)) };
  const limits = [
    [field.minimum, faults.atLeast, (limit: number) => value >= limit],
    [field.maximum, faults.atMost, (limit: number) => value <= limit],
    [field.exclusiveMinimum, faults.above, (limit: number) => value > limit],
    [field.exclusiveMaximum, faults.below, (limit: number) => value < limit],
  ] as const;
  for (const [limit, word, holds] of limits) {
    if (limit !== null && !holds(limit)) return { fault: word(written(limit, language)) };
  }
  return { value };
}

/** As the business writes numbers. In Portuguese 1.500 is fifteen hundred, and 1.50 is no number. */
function parseNumber(text: string, language: string): number {
  const isCommaDecimal = written(0.5, language).includes(",");
  const usual = isCommaDecimal ? text.replace(/[.,]/g, (c) => (c === "." ? "," : ".")) : text;
  const isWellFormed = /^-?([1-9]\d{0,2}(,\d{3})+|\d+)(\.\d+)?$/.test(usual);
  return isWellFormed ? Number(usual.replaceAll(",", "")) : NaN;
}

function written(number: number, language: string): string {
  return number.toLocaleString(language, { maximumFractionDigits: 20, useGrouping: false });
}
