import { randomUUID } from "node:crypto";
import { expect, request, type APIRequestContext } from "@playwright/test";
import type { Member, Role } from "../../web/src/protocol/staff.ts";

export const PASSWORD = "correct horse battery";
export const FROM_THE_CONSOLE = { "X-Deskhand-Console": "1" };

interface Server {
  url: string;
  printed: () => string;
}

const adminVariable = (url: string) => `E2E_ADMIN_AT_${new URL(url).port}`;

async function firstAdminLink(server: Server): Promise<string> {
  const find = () => /\S+\/console\/join#\S+/.exec(server.printed())?.[0] ?? "";
  await expect.poll(find).not.toBe("");
  return find();
}

/** Gives each server its first admin, who then invites whomever a test needs. */
export async function foundTeams(...servers: Server[]): Promise<void> {
  for (const server of servers) {
    const client = await request.newContext();
    await join(client, await firstAdminLink(server), { name: "Ada", email: "ada@shop.example" });
    const { cookies } = await client.storageState();
    process.env[adminVariable(server.url)] = cookies.map((c) => `${c.name}=${c.value}`).join("; ");
    await client.dispose();
  }
}

export async function invitation(url: string, role: Role): Promise<string> {
  const Cookie = process.env[adminVariable(url)] ?? "";
  const response = await fetch(`${url}/api/console/team/invitations`, {
    method: "POST",
    headers: { ...FROM_THE_CONSOLE, Cookie, "Content-Type": "application/json" },
    body: JSON.stringify({ role, email: `${randomUUID().slice(0, 8)}@shop.example` }),
  });
  return ((await response.json()) as { link: string }).link;
}

export async function join(client: APIRequestContext, link: string, details: object) {
  const { origin, hash } = new URL(link);
  const response = await client.post(`${origin}/api/staff/join`, {
    headers: FROM_THE_CONSOLE,
    data: { token: hash.slice(1), password: PASSWORD, ...details },
    failOnStatusCode: true,
  });
  return (await response.json()) as Member;
}
