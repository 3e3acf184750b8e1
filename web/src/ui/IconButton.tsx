import type { LucideIcon } from "lucide-react";
import type { ComponentProps } from "react";

interface Props extends ComponentProps<"button"> {
  icon: LucideIcon;
  label: string;
}

export function IconButton({ icon: Icon, label, className = "", ...button }: Props) {
  return (
    <button type="button" className={`icon-button ${className}`} title={label} {...button}>
      <Icon />
      <span className="icon-button-label">{label}</span>
    </button>
  );
}
