import { ApiError } from "../../protocol/errors";
import { en, type Phrases } from "./en";
import { ptBR } from "./pt-BR";

/** The wording in the page's language. Read it while rendering, never as a module loads. */
export let phrases: Phrases = en;

/** A page speaks one language, which is English unless this is called before it renders. */
export function setLanguage(tag: string): void {
  phrases = tag.startsWith("pt") ? ptBR : en;
  const page = document.documentElement;
  if (page.lang !== phrases.language) page.lang = phrases.language;
}

export function describeError(error: unknown): string {
  if (!(error instanceof ApiError)) return phrases.errors.unreachable;
  const refusals: Partial<Record<string, string>> = phrases.refusals;
  const canQuoteServer = phrases === en && error.message !== "";
  return refusals[error.code] ?? (canQuoteServer ? error.message : phrases.errors.unexpected);
}
