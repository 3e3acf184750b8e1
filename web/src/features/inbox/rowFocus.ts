/** Moves the focus on from the row that has it, or else from the open one. */
export function moveAmongRows(step: 1 | -1): void {
  const rows = [...document.querySelectorAll<HTMLElement>(".inbox-row")];
  const from = rows.find((row) => row.matches(":focus")) ?? rows.find((row) => row.ariaCurrent);
  const next = from ? (rows[rows.indexOf(from) + step] ?? from) : rows[0];
  next?.focus();
}
