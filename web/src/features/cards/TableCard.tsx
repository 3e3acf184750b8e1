import { History } from "lucide-react";
import type { Table } from "../../protocol/activities";
import "./cards.css";

const LONGEST_UNBROKEN = 14;

export function TableCard({ table }: { table: Table }) {
  const { title, columns, rows, notes } = table;
  return (
    <div className="card record-card table-card">
      <div className="card-heading">
        <History />
        <h3>{title}</h3>
      </div>
      {/* A wide table scrolls, which a keyboard can do only if it takes focus. */}
      <div className="table-frame" role="group" aria-label={title} tabIndex={0}>
        <table>
          <thead>
            <tr>
              {columns.map(({ label, isNumeric }, column) => (
                <th key={column} scope="col" data-numeric={isNumeric}>
                  {label}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.map((cells, row) => (
              <tr key={row}>
                {cells.map((cell, column) => (
                  <td
                    key={column}
                    data-numeric={columns[column]?.isNumeric}
                    data-wraps={(cell?.length ?? 0) > LONGEST_UNBROKEN}
                  >
                    {cell ?? "–"}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      {notes.length > 0 && <p className="table-notes">{notes.join(" ")}</p>}
    </div>
  );
}
