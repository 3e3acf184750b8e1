import { createHmac } from "node:crypto";

/** Of the server for e2e/shop. */
export const SECRET = "a-test-secret-of-at-least-32-characters";

export function signIdentity(sub: string, seconds = 3600): string {
  const encode = (part: object) => Buffer.from(JSON.stringify(part)).toString("base64url");
  const exp = Math.floor(Date.now() / 1000) + seconds;
  const body = `${encode({ alg: "HS256", typ: "JWT" })}.${encode({ sub, exp })}`;
  return `${body}.${createHmac("sha256", SECRET).update(body).digest("base64url")}`;
}
