export const formatCount = (count: number) => count.toLocaleString("en");

export const counted = (count: number, noun: string, plural = `${noun}s`) =>
  `${formatCount(count)} ${count === 1 ? noun : plural}`;

/** Never rounds some to none, or most to all. */
export function formatShare(part: number, whole: number): string {
  if (whole === 0) return "–";
  const percent = (100 * part) / whole;
  if (part > 0 && percent < 0.1) return "<0.1%";
  if (part < whole && percent > 99) return ">99%";
  return `${Number(percent.toFixed(percent < 10 ? 1 : 0))}%`;
}

const units = [
  ["h", 3_600_000],
  ["min", 60_000],
  ["s", 1000],
] as const;

export function formatDuration(ms: number): string {
  const [unit, size] = units.find(([, size]) => ms >= size) ?? ["ms", 1];
  const amount = ms / size;
  return `${Number(amount.toFixed(amount < 10 ? 1 : 0))} ${unit}`;
}

export function formatDollars(amount: number): string {
  if (amount > 0 && amount < 0.005) return "<$0.01";
  return amount.toLocaleString("en", { style: "currency", currency: "USD" });
}

/** A name from the server, such as "order_status", as a label. */
export function inWords(name: string): string {
  return name.charAt(0).toUpperCase() + name.slice(1).replaceAll("_", " ");
}
