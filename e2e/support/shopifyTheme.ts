import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { enrol } from "./identity.ts";
import { inRepository, serveAsAnotherSite, startServer } from "./servers.ts";
import { startShop } from "./shops.ts";
import { expect, test as base } from "./widget.ts";

/** The first two are in the connected store. The mug is in an export, which has no ids. */
export const variants = { smallJacket: 45000000000001, mediumJacket: 45000000000002, blueMug: 46 };

const EXPORT = `Handle,Title,Option1 Name,Option1 Value,Variant Price
enamel-mug,Enamel Mug,Color,Red,12.00
enamel-mug,,,Blue,12.00
`;
const MUG = {
  options: [{ name: "Color" }],
  variants: [
    { id: 45, options: ["Red"] },
    { id: variants.blueMug, options: ["Blue"] },
  ],
};
const ROOT = "/en-ca/";

/** A theme's page and its Ajax API, written from Shopify's documentation. */
async function startTheme(serverUrl: string) {
  const theme = {
    script: `window.Shopify = { routes: { root: "${ROOT}" } };`,
    stock: new Map(Object.values(variants).map((id) => [id, 9])),
    cart: new Map<number, number>(),
    isDown: false,
  };
  const policy = `default-src 'self' ${serverUrl}; require-trusted-types-for 'script'`;
  const html = `<!doctype html><html lang="en"><meta charset="utf-8" /><title>A store</title>
    <meta name="viewport" content="width=device-width, initial-scale=1" />
    <script src="/theme.js"></script><script src="${serverUrl}/widget.js" async></script>`;

  function add({ id, quantity }: { id: number; quantity: number }): [number, object] {
    const refusal = (status: number, description: string): [number, object] => [
      status,
      { status, message: "Cart Error", description },
    ];
    const [stock, held] = [theme.stock.get(id), theme.cart.get(id) ?? 0];
    if (stock === undefined) return refusal(404, "Cannot find variant");
    if (held === stock)
      return refusal(422, "The maximum quantity of this item is already in your cart.");
    theme.cart.set(id, Math.min(stock, held + quantity));
    if (held + quantity > stock)
      return refusal(422, `Only ${stock - held} items were added to your cart.`);
    return [200, { items: [{ id, quantity }] }];
  }

  const server = createServer((request, response) => {
    const send = (status: number, body: object | string, type = "application/json") =>
      response
        .writeHead(status, { "Content-Type": type, "Content-Security-Policy": policy })
        .end(typeof body === "string" ? body : JSON.stringify(body));
    const items = [...theme.cart].map(([id, quantity]) => ({ variant_id: id, quantity }));
    if (request.url === "/theme.js") send(200, theme.script, "text/javascript");
    else if (!request.url?.endsWith(".js")) send(200, html, "text/html");
    else if (theme.isDown) send(503, "<h1>Back soon</h1>", "text/html");
    else if (request.url === "/products/enamel-mug.js") send(200, MUG);
    else if (request.url === `${ROOT}cart.js`) send(200, { items });
    else if (request.url !== `${ROOT}cart/add.js`) send(404, "");
    else
      void json(request).then((body) =>
        send(...add((body as { items: Parameters<typeof add> }).items[0])),
      );
  });
  return { theme, ...(await serveAsAnotherSite(server)) };
}

async function startConnectedShop() {
  const store = await startServer(
    inRepository(".venv/bin/python"),
    ["-m", "tests.support.fake_shopify"],
    { PYTHONPATH: inRepository("backend") },
  );
  await store.untilReady("/");
  const settings = `name = "Ridge"\norigins = ["http://localhost:*"]
    [shop]\nplatform = "shopify"\nurl = "${store.url}"`;
  const server = await startShop({
    files: { "deskhand.toml": settings, "catalog/products.csv": EXPORT },
    environment: {
      DESKHAND_SHOP_KEY: "client-id",
      DESKHAND_SHOP_SECRET: "client-secret-of-the-fake",
    },
  });
  return { server, stop: () => Promise.all([server.stop(), store.stop()]) };
}

async function untilSynced(url: string): Promise<void> {
  const headers = { Authorization: `Bearer ${await enrol(url)}` };
  const status = async () => (await fetch(`${url}/api/products/camp-stove`, { headers })).status;
  await expect.poll(status, { timeout: 60_000 }).toBe(200);
}

type Storefront = Awaited<ReturnType<typeof startTheme>>;

export const test = base.extend<{ storefront: Storefront }, { connectedUrl: string }>({
  connectedUrl: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads dependencies from this pattern.
    async ({}, use) => {
      const { server, stop } = await startConnectedShop();
      try {
        await untilSynced(server.url);
        await use(server.url);
      } finally {
        await stop();
      }
    },
    { scope: "worker", timeout: 300_000 },
  ],

  shopUrl: ({ connectedUrl }, use) => use(connectedUrl),

  storefront: async ({ shopUrl }, use) => {
    const storefront = await startTheme(shopUrl);
    await use(storefront);
    storefront.close();
  },

  siteUrl: ({ storefront }, use) => use(storefront.url),
});

export { expect };
