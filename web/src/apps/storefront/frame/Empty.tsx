import type { LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import { HOME } from "../addresses";

interface Props {
  icon: LucideIcon;
  text: string;
  children?: ReactNode;
}

export function Empty({ icon: Icon, text, children }: Props) {
  return (
    <div className="empty">
      <Icon />
      <p>{text}</p>
      <div className="button-row">
        <a className="button" href={HOME}>
          See all products
        </a>
        {children}
      </div>
    </div>
  );
}
