import { useState } from "react";
import { Table, type Column } from "../../../ui/console/Table";
import type { ChartData } from "./chart";

export function ChartTable({ label, across, columns, series, format }: ChartData) {
  const [isOpen, setIsOpen] = useState(false);
  const figures = series.map(({ name, values }): Column<number> => ({
    title: name,
    kind: "number",
    cell: (row) => (typeof values[row] === "number" ? format(values[row]) : "–"),
  }));
  return (
    <details className="chart-table" onToggle={(event) => setIsOpen(event.currentTarget.open)}>
      <summary>
        Table<span className="visually-hidden">: {label}</span>
      </summary>
      {isOpen && (
        <div role="group" aria-label={label} tabIndex={0}>
          <Table
            label={label}
            columns={[{ title: across, cell: (row) => columns[row]?.title }, ...figures]}
            rows={[...columns.keys()]}
            keyOf={String}
          />
        </div>
      )}
    </details>
  );
}
