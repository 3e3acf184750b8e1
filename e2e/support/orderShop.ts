import { createHmac } from "node:crypto";
import { execFile } from "node:child_process";
import { cp, mkdir, writeFile } from "node:fs/promises";
import path from "node:path";
import { promisify } from "node:util";
import { inRepository, startServer } from "./servers.ts";

const DESKHAND = inRepository(".venv/bin/deskhand");
const SECRET = "a secret that only these tests know";
const CUSTOMER_COUNT = 200;

export interface Customer {
  token: string;
  unshipped: string;
  delivered: string;
}

interface StaffRequest {
  kind: string;
  order_id: string;
}

/** The demo's catalogue, with a customer for each test, since a request cannot be taken back. */
export async function startOrderShop(directory: string) {
  const site = [path.join(directory, "shop"), "--data", path.join(directory, "data")] as const;
  await writeShop(site[0]);
  let server = await serve(site);
  let customersTaken = 0;

  return {
    url: server.url,

    async nextCustomer(): Promise<Customer> {
      const number = customersTaken++;
      return { token: await signIn(server.url, `C${number}`), ...ordersOf(number) };
    },

    async crashAndRestart(): Promise<void> {
      await server.stop("SIGKILL");
      server = await serve(site, server.port);
    },

    /** What staff are asked to do with an order. */
    async requestsFor(orderId: string): Promise<StaffRequest[]> {
      const { stdout } = await promisify(execFile)(DESKHAND, ["requests", ...site, "--json"]);
      const { requests } = JSON.parse(stdout) as { requests: StaffRequest[] };
      return requests.filter(({ order_id }) => order_id === orderId);
    },

    stop: () => server.stop(),
  };
}

async function serve(site: readonly string[], port?: number) {
  const settings = { DESKHAND_IDENTITY_SECRET: SECRET };
  const server = await startServer(DESKHAND, ["serve", ...site], settings, port);
  await server.untilReady("/readyz");
  return server;
}

function ordersOf(customer: number) {
  return { unshipped: `ORD-${5000 + customer}`, delivered: `ORD-${6000 + customer}` };
}

async function writeShop(folder: string): Promise<void> {
  for (const part of ["deskhand.toml", "catalog", "articles"]) {
    await cp(inRepository(`seed/outdoorgear/${part}`), path.join(folder, part), {
      recursive: true,
    });
  }
  const header = "order_id,customer_id,status,delivered_on,total,item,quantity,price,variant";
  const rows = Array.from({ length: CUSTOMER_COUNT }, (_, number) => orderRows(number));
  await mkdir(path.join(folder, "orders"));
  await writeFile(path.join(folder, "orders/orders.csv"), [header, ...rows.flat()].join("\n"));
}

function orderRows(customer: number): string[] {
  const { unshipped, delivered } = ordersOf(customer);
  const yesterday = new Date(Date.now() - 86_400_000).toISOString().slice(0, 10);
  return [
    `${unshipped},C${customer},processing,,233.97,TrailMaster Hiking Boots,1,189.99,10`,
    `${unshipped},,,,,Highland Merino Socks,2,21.99,L`,
    `${delivered},C${customer},delivered,${yesterday},239.98,TrekLite Carbon Poles,1,89.99,`,
    `${delivered},,,,,Stormline Rain Jacket,1,149.99,M`,
  ];
}

async function signIn(shopUrl: string, customerId: string): Promise<string> {
  const claims = { sub: customerId, exp: Math.floor(Date.now() / 1000) + 3600 };
  const signed = [{ alg: "HS256", typ: "JWT" }, claims]
    .map((part) => Buffer.from(JSON.stringify(part)).toString("base64url"))
    .join(".");
  const identity = `${signed}.${createHmac("sha256", SECRET).update(signed).digest("base64url")}`;
  const response = await fetch(`${shopUrl}/api/visitors`, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify({ identity }),
  });
  return ((await response.json()) as { token: string }).token;
}
