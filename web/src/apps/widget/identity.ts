export interface Identity {
  jwt: string;
  /** Stands for the customer in storage keys, so it has no dot. */
  person: string;
  expiresAt: number;
}

/** Reads a JWT without believing it: nothing is shown until the server has accepted it. */
export function readIdentity(jwt: string | null | undefined): Identity | null {
  if (!jwt) return null;
  const { sub, exp } = claimsOf(jwt);
  const person = `customer-${encodeURIComponent(String(sub)).replaceAll(".", "%2E")}`;
  return { jwt, person, expiresAt: Number(exp) * 1000 };
}

function claimsOf(jwt: string): { sub?: string | number; exp?: number } {
  try {
    const payload = (jwt.split(".")[1] ?? "").replaceAll("-", "+").replaceAll("_", "/");
    return { ...(JSON.parse(atob(payload)) as object) };
  } catch {
    // The server will say what is wrong with it.
    return {};
  }
}
