import { phrases } from "./phrases";

/** An ISO date names a calendar day, which must not shift with the reader's time zone. */
export function formatDay(isoDate: string): string {
  return new Date(isoDate).toLocaleDateString(phrases.language, {
    dateStyle: "medium",
    timeZone: "UTC",
  });
}

export function formatMoment(isoTime: string): string {
  return new Date(isoTime).toLocaleString(phrases.language, {
    dateStyle: "medium",
    timeStyle: "short",
  });
}
