import { createContext, use } from "react";
import type { Member } from "../../protocol/staff";
import { Store } from "../store";

interface Session {
  /** Undefined until the server has said, and null when nobody is signed in. */
  member?: Member | null;
  isReachable: boolean;
}

export const session = new Store<Session>({ isReachable: true });

export const MemberContext = createContext<Member | null>(null);

export function useMember(): Member {
  const member = use(MemberContext);
  if (!member) throw new Error("Only a signed-in page has a member.");
  return member;
}
