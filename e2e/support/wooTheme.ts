import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { serveAsAnotherSite } from "./servers.ts";
import { withShop } from "./shops.ts";
import { expect, test as base } from "./widget.ts";

const SETTINGS = `name = "Kiln"\norigins = ["http://localhost:*"]\n[widget]\ncart = "woocommerce"`;
const EXPORT = `ID,Type,Name,Published,Regular price,Parent,Attribute 1 name,Attribute 1 value(s)
10,simple,Pepper Mill,1,20,,,
16,variable,Enamel Mug,1,,,Colour,"Blue, Black & White"
17,variation,Enamel Mug,1,12,id:16,Colour,
`;
const COLOURS = [
  { name: "Blue", slug: "navy" },
  { name: "Black &amp; White", slug: "bw" },
];
const MUG = { parent: 0, attributes: [{ name: "Colour", taxonomy: "pa_colour", terms: COLOURS }] };
const API = "/store/wp-json/";
const NONCE = "f00d";
// It stands for the mini-carts of both kinds of theme.
const LISTENERS = `window.heard = [];
  document.addEventListener("wc-blocks_added_to_cart", ({ type }) => heard.push(type));
  window.jQuery = () => ({ trigger: (type) => heard.push(type) });`;

interface Line {
  id: number;
  quantity: number;
  variation: { attribute: string; value: string }[];
}

/** A theme's page and the Store API, which answers as that of WooCommerce 10.9 does. */
async function startTheme(serverUrl: string) {
  const theme = {
    head: `<link rel="https://api.w.org/" href="${API}" />`,
    stock: 3 as number | undefined,
    cart: [] as Line[],
    isDown: false,
  };
  const html = () => `<!doctype html><html lang="en"><meta charset="utf-8" /><title>A shop</title>
    <meta name="viewport" content="width=device-width, initial-scale=1" />${theme.head}
    <script>${LISTENERS}</script><script src="${serverUrl}/widget.js" async></script>`;

  function add(line: Line): [number, object] {
    if (theme.stock === undefined) return [400, { code: "woocommerce_rest_cart_invalid_product" }];
    if (line.quantity > theme.stock) {
      const message = `There is not enough of &quot;Pepper Mill&quot; (${theme.stock} remaining).`;
      return [400, { code: "woocommerce_rest_product_partially_out_of_stock", message }];
    }
    theme.cart.push(line);
    return [201, {}];
  }

  const server = createServer((request, response) => {
    const send = (status: number, body: object) =>
      response.writeHead(status, { Nonce: NONCE }).end(JSON.stringify(body));
    const route = request.url?.split(`${API}wc/store/v1/`)[1];
    if (!route) response.writeHead(200, { "Content-Type": "text/html" }).end(html());
    else if (theme.isDown) response.writeHead(503).end("<h1>Back soon</h1>");
    else if (route === "cart") send(200, {});
    else if (route === "products/16") send(200, MUG);
    else if (route !== "cart/add-item") send(404, { code: "rest_no_route" });
    else if (request.headers.nonce !== NONCE) send(401, { code: "woocommerce_rest_missing_nonce" });
    else void json(request).then((line) => send(...add(line as Line)));
  });
  return { theme, ...(await serveAsAnotherSite(server)) };
}

type Storefront = Awaited<ReturnType<typeof startTheme>>;

export const test = base.extend<{ storefront: Storefront }, { kilnUrl: string }>({
  kilnUrl: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads dependencies from this pattern.
    async ({}, use) => {
      const files = { "deskhand.toml": SETTINGS, "catalog/products.csv": EXPORT };
      await withShop({ files }, ({ url }) => use(url));
    },
    { scope: "worker", timeout: 300_000 },
  ],

  storefront: async ({ kilnUrl }, use) => {
    const storefront = await startTheme(kilnUrl);
    await use(storefront);
    storefront.close();
  },

  siteUrl: ({ storefront }, use) => use(storefront.url),
});

export { expect };
