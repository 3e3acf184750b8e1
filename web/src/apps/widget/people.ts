/** Each person has their own part of the storage, and a page reaches only the one that it names. */

import { hasStatus } from "../../protocol/errors";
import { ChatClient } from "../../runtime/chatClient";
import { Visitor } from "../../runtime/visitor";
import type { HostStorage } from "./hostStorage";
import type { Identity } from "./identity";

const GUEST = "guest";
const KEYS = ["token", "thread", "seen", "heard"];

/** The customer's chat, or a guest's if there is no customer or the server refuses their JWT. */
export async function admit(storage: HostStorage, identity: Identity | null) {
  const person = identity && (await signIn(storage, identity)) ? identity.person : GUEST;
  // A JWT that has merely expired may be replaced in a moment, so its chat waits out of sight.
  signOutAllBut(storage, identity?.person);
  storage.set("signedIn", person === GUEST ? null : "1");
  const own = storage.within(person);
  return { person, storage: own, client: new ChatClient(own) };
}

export type Admitted = Awaited<ReturnType<typeof admit>>;

export function hasChatted(storage: HostStorage, identity: Identity | null): boolean {
  return storage.within(identity?.person ?? GUEST).get("token") !== null;
}

/** Says whether the server took the JWT, and tells the shop's developer why not. */
export async function isAccepted(signingIn: Promise<void>): Promise<boolean> {
  try {
    await signingIn;
    return true;
  } catch (error) {
    if (!hasStatus(error, 401, 422)) throw error;
    console.error(`Deskhand: identify() failed. ${(error as Error).message}`);
    return false;
  }
}

/** Renews the customer's token, or trades the guest's for one, which carries their chat over. */
async function signIn(storage: HostStorage, { jwt, person }: Identity): Promise<boolean> {
  const [guest, own] = [storage.within(GUEST), storage.within(person)];
  const guestToken = guest.get("token");
  const carried = guestToken ? KEYS.map((key) => [key, guest.get(key)] as const) : [];
  const visitor = new Visitor(own);
  if (guestToken) void visitor.signOut();
  if (!(await isAccepted(visitor.trade(guestToken ?? own.get("token"), jwt)))) return false;
  for (const [key, value] of carried) {
    if (value && key !== "token") own.set(key, value);
    guest.set(key, null);
  }
  return true;
}

/** Their chats stay on the server, for when they next sign in. */
function signOutAllBut(storage: HostStorage, person: string | undefined): void {
  const people = storage.keys().flatMap((key) => /^customer-[^.]*/.exec(key) ?? []);
  for (const other of new Set(people)) {
    if (other === person) continue;
    const theirs = storage.within(other);
    void new Visitor(theirs).signOut();
    for (const key of KEYS) theirs.set(key, null);
    storage.set("watchUntil", null);
  }
}
