import type { LucideIcon } from "lucide-react";
import type { ComponentProps } from "react";

interface Props extends ComponentProps<"button"> {
  kind?: "primary" | "plain" | "quiet" | "danger";
  icon?: LucideIcon;
  /** Looks disabled and ignores clicks, but keeps the keyboard's focus. */
  isBusy?: boolean;
}

/** A link can look the same, with `className="button"`. */
export function Button({ kind = "plain", icon: Icon, isBusy, children, ...button }: Props) {
  return (
    <button
      type="button"
      className="button"
      data-kind={kind}
      aria-disabled={isBusy}
      {...button}
      onClick={isBusy ? (event) => event.preventDefault() : button.onClick}
    >
      {Icon && <Icon />}
      {children}
    </button>
  );
}
