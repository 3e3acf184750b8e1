const LINK_PROTOCOLS = ["http:", "https:", "mailto:"];

/** The address if it is safe to link to. A relative one passes only with a `base`. */
export function safeUrl(address: string | null, base?: string): string | undefined {
  if (!address) return undefined;
  try {
    const url = new URL(address, base);
    return LINK_PROTOCOLS.includes(url.protocol) ? url.href : undefined;
  } catch {
    return undefined;
  }
}

/** The business's own records may point at pages of this server. */
export function recordUrl(address: string | null): string | undefined {
  return safeUrl(address, location.origin);
}
