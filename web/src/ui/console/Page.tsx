import { useId, type ReactNode } from "react";

interface Props {
  title: string;
  description?: ReactNode;
  actions?: ReactNode;
  children: ReactNode;
}

/** A page that scrolls as one column, under its header. */
export function Page({ title, description, actions, children }: Props) {
  return (
    <div className="sheet">
      <header className="sheet-header">
        <div>
          <h1>{title}</h1>
          {description && <p className="muted">{description}</p>}
        </div>
        {actions && <div className="row">{actions}</div>}
      </header>
      {children}
    </div>
  );
}

export function Section({ title, description, actions, children }: Props) {
  const id = useId();
  return (
    <section className="sheet-section" aria-labelledby={id}>
      <div className="sheet-header">
        <div>
          <h2 id={id}>{title}</h2>
          {description && <p className="muted">{description}</p>}
        </div>
        {actions && <div className="row">{actions}</div>}
      </div>
      {children}
    </section>
  );
}
