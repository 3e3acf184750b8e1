import type { Member, Role } from "../../protocol/staff";
import { api, FROM_THE_CONSOLE } from "../../runtime/console/api";
import { session } from "../../runtime/console/session";
import { jsonOf, request } from "../../runtime/http";

export interface LinkOffer {
  purpose: "first_admin" | "invitation" | "reset";
  email: string | null;
  role: Role;
}

function post<Result>(path: string, json: object): Promise<Result> {
  return jsonOf(request(`/staff${path}`, { json, headers: FROM_THE_CONSOLE }));
}

export const describeLink = (token: string) => post<LinkOffer>("/link", { token });

export async function enter(way: "sign-in" | "join", details: object): Promise<void> {
  session.update({ member: await post<Member>(`/${way}`, details) });
}

export async function signOut(): Promise<void> {
  await api.post("/me/sign-out");
  session.update({ member: null });
}
