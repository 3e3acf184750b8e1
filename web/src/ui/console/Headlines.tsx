import type { ReactNode } from "react";
import "./headlines.css";

interface Figure {
  name: string;
  value: ReactNode;
  detail: string;
}

/** A row of headline numbers. */
export function Headlines({ figures }: { figures: Figure[] }) {
  return (
    <dl className="headlines">
      {figures.map(({ name, value, detail }) => (
        <div key={name} className="panel">
          <dt>{name}</dt>
          <dd className="headlines-value">{value}</dd>
          <dd className="headlines-detail">{detail}</dd>
        </div>
      ))}
    </dl>
  );
}
