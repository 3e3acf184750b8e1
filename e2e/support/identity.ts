import { createHmac } from "node:crypto";

/** Of each test server that takes a shop's sign-in. */
export const SECRET = "a-test-secret-of-at-least-32-characters";

export function signIdentity(sub: string, seconds = 3600): string {
  const encode = (part: object) => Buffer.from(JSON.stringify(part)).toString("base64url");
  const exp = Math.floor(Date.now() / 1000) + seconds;
  const body = `${encode({ alg: "HS256", typ: "JWT" })}.${encode({ sub, exp })}`;
  return `${body}.${createHmac("sha256", SECRET).update(body).digest("base64url")}`;
}

/** A new visitor's token: a guest's, or that of the customer whom `identity` names. */
export async function enrol(shopUrl: string, identity?: string): Promise<string> {
  const response = await fetch(`${shopUrl}/api/visitors`, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify({ identity }),
  });
  if (!response.ok) throw new Error(await response.text());
  return ((await response.json()) as { token: string }).token;
}

/** The storage of a browser whose chat page holds this token. */
export function storageWith(origin: string, token: string) {
  const localStorage = [{ name: "deskhand.token", value: token }];
  return { cookies: [], origins: [{ origin, localStorage }] };
}
