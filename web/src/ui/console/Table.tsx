import type { ReactNode } from "react";

export interface Column<Row> {
  title: string;
  cell: (row: Row) => ReactNode;
  /** Numbers align at the end. So do actions, whose title only screen readers get. */
  kind?: "number" | "actions";
  /** Left out at phone width. */
  isMinor?: boolean;
}

interface Props<Row> {
  label: string;
  columns: Column<Row>[];
  rows: Row[];
  keyOf: (row: Row) => string;
}

export function Table<Row>({ label, columns, rows, keyOf }: Props<Row>) {
  return (
    <div className="grid-frame">
      <table className="grid" aria-label={label}>
        <thead>
          <tr>
            {columns.map(({ title, kind, isMinor }) => (
              <th key={title} scope="col" data-kind={kind} data-minor={isMinor}>
                <span className={kind === "actions" ? "visually-hidden" : undefined}>{title}</span>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row) => (
            <tr key={keyOf(row)}>
              {columns.map(({ title, cell, kind, isMinor }) => (
                <td key={title} data-kind={kind} data-minor={isMinor}>
                  {cell(row)}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
