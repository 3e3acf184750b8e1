import { MessagesSquare } from "lucide-react";
import type { ReactNode } from "react";
import "./signIn.css";

interface Props {
  title: string;
  lead: ReactNode;
  footnote?: ReactNode;
  children: ReactNode;
}

/** The frame of every screen that comes before the console. */
export function Doorway({ title, lead, footnote, children }: Props) {
  return (
    <main className="doorway">
      <span className="brand-mark">
        <MessagesSquare />
      </span>
      <h1>{title}</h1>
      <p className="muted">{lead}</p>
      <div className="doorway-card">{children}</div>
      {footnote}
    </main>
  );
}
