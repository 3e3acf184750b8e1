import type { ReactNode } from "react";
import { phrases } from "./phrases";

interface Props {
  href: string | undefined;
  className?: string;
  children: ReactNode;
}

/** A link that leaves the chat open. Without an address it is only its text. */
export function ExternalLink({ href, className, children }: Props) {
  if (!href) return children;
  return (
    <a
      href={href}
      className={className}
      target="_blank"
      rel="noopener noreferrer"
      aria-description={phrases.opensInNewTab}
    >
      {children}
    </a>
  );
}
