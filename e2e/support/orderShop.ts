import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { enrol, SECRET, signIdentity } from "./identity.ts";
import { inRepository } from "./servers.ts";
import { startShop } from "./shops.ts";

const DESKHAND = inRepository(".venv/bin/deskhand");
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
export async function startOrderShop() {
  const { url, site, crashAndRestart, stop } = await startShop({
    copyOf: "seed/outdoorgear",
    files: { "orders/orders.csv": ordersFile() },
    environment: { DESKHAND_IDENTITY_SECRET: SECRET },
  });
  let customersTaken = 0;

  return {
    url,
    crashAndRestart,
    stop,

    async nextCustomer(): Promise<Customer> {
      const number = customersTaken++;
      return { token: await enrol(url, signIdentity(`C${number}`)), ...ordersOf(number) };
    },

    /** What staff are asked to do with an order. */
    async requestsFor(orderId: string): Promise<StaffRequest[]> {
      const { stdout } = await promisify(execFile)(DESKHAND, ["requests", ...site, "--json"]);
      const { requests } = JSON.parse(stdout) as { requests: StaffRequest[] };
      return requests.filter(({ order_id }) => order_id === orderId);
    },
  };
}

function ordersOf(customer: number) {
  return { unshipped: `ORD-${5000 + customer}`, delivered: `ORD-${6000 + customer}` };
}

function ordersFile(): string {
  const header = "order_id,customer_id,status,delivered_on,total,item,quantity,price,variant";
  const rows = Array.from({ length: CUSTOMER_COUNT }, (_, number) => orderRows(number));
  return [header, ...rows.flat()].join("\n");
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
