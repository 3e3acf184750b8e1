import { test as base } from "./fixtures.ts";
import { storageWith } from "./identity.ts";
import { startOrderShop, type Customer } from "./orderShop.ts";

type OrderShop = Awaited<ReturnType<typeof startOrderShop>>;

/** Tests that change orders. Each is signed in as a new customer, on its worker's own server. */
export const test = base.extend<{ customer: Customer }, { orderShop: OrderShop }>({
  orderShop: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads dependencies from this pattern.
    async ({}, use) => {
      const shop = await startOrderShop();
      await use(shop);
      await shop.stop();
    },
    { scope: "worker", timeout: 120_000 },
  ],

  shopUrl: ({ orderShop }, use) => use(orderShop.url),

  customer: async ({ orderShop }, use) => use(await orderShop.nextCustomer()),

  storageState: ({ shopUrl, customer }, use) => use(storageWith(shopUrl, customer.token)),
});
