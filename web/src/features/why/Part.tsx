import type { ReactNode } from "react";

export function Part({ title, children }: { title: string; children: ReactNode }) {
  return (
    <section className="why-part">
      <h3>{title}</h3>
      {children}
    </section>
  );
}

/** Those without a value are left out. */
export function Pairs({ pairs }: { pairs: Record<string, ReactNode> }) {
  return (
    <dl className="why-pairs">
      {Object.entries(pairs).map(
        ([name, value]) =>
          value && (
            <div key={name}>
              <dt>{name}</dt>
              <dd>{value}</dd>
            </div>
          ),
      )}
    </dl>
  );
}
