export function median(values: number[]): number {
  return values.toSorted((one, other) => one - other)[Math.floor(values.length / 2)] ?? NaN;
}

/** In Markdown, with the first row's keys as the headings. */
export function printTable(title: string, rows: Record<string, string | number>[]): void {
  const headings = Object.keys(rows[0] ?? {});
  const lines = [headings, headings.map(() => "---"), ...rows.map((row) => Object.values(row))];
  console.log(`${title}\n\n${lines.map((cells) => `| ${cells.join(" | ")} |\n`).join("")}`);
}
