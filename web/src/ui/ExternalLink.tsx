import { createContext, use, type ReactNode } from "react";
import { phrases } from "./phrases";

/** The origin of the shop's page, when the chat is framed in one. */
export const ShopOriginContext = createContext<string | null>(null);

interface Props {
  href: string | undefined;
  className?: string;
  children: ReactNode;
}

/** A link that leaves the chat open. Without an address it is only its text. */
export function ExternalLink({ href, className, children }: Props) {
  const shopOrigin = use(ShopOriginContext);
  if (!href) return children;
  // The chat follows the shopper to the shop's other pages, so those need no new tab.
  const isInShop = shopOrigin !== null && href.startsWith(`${shopOrigin}/`);
  return (
    <a
      href={href}
      className={className}
      target={isInShop ? "_top" : "_blank"}
      rel="noopener noreferrer"
      aria-description={isInShop ? undefined : phrases.opensInNewTab}
    >
      {children}
    </a>
  );
}
