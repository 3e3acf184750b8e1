import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import { text } from "node:stream/consumers";
import type { Locator, Page } from "@playwright/test";
import { button } from "./locators.ts";
import { serveAsAnotherSite } from "./servers.ts";
import { expect, test as base, Widget } from "./widget.ts";

const SHOPS_OWN = /^\/(shop|assets\/|media\/|api\/demo\/)/;

/** The demo's storefront as a site of its own. */
async function startStorefront(deskhandUrl: string) {
  const policy = `default-src 'self'; script-src 'self' ${deskhandUrl}; frame-src ${deskhandUrl}; connect-src 'self' ${deskhandUrl}`;

  async function passOn(request: IncomingMessage, response: ServerResponse) {
    const { url = "", method } = request;
    if (url === "/") return void response.writeHead(302, { Location: "/shop" }).end();
    if (!SHOPS_OWN.test(url)) return void response.writeHead(404).end();
    const headers = { "Content-Type": "application/json" };
    const body = (await text(request)) || undefined;
    const answer = await fetch(deskhandUrl + url, { method, headers, body });
    response.writeHead(answer.status, {
      "Content-Type": answer.headers.get("Content-Type") ?? "",
      "Content-Security-Policy": policy,
    });
    response.end((await answer.text()).replace('src="/widget.js', `src="${deskhandUrl}/widget.js`));
  }

  const server = createServer((request, response) => {
    passOn(request, response).catch(() => response.destroy());
  });
  return serveAsAnotherSite(server);
}

export class Storefront {
  readonly cartLink: Locator;
  readonly cartLines: Locator;
  readonly products: Locator;

  constructor(readonly page: Page) {
    this.cartLink = page.getByRole("link", { name: /^Cart/ });
    this.cartLines = page.getByRole("list", { name: "In your cart" }).getByRole("listitem");
    this.products = page.getByRole("main").getByRole("listitem");
  }

  button(name: string): Locator {
    return button(this.page, name);
  }

  async follow(name: string): Promise<void> {
    const loaded = this.page.waitForEvent("load");
    await this.page.getByRole("main").getByRole("link", { name, exact: true }).click();
    await loaded;
  }

  async signInAsJohn(): Promise<void> {
    await this.button("Sign in as John").click();
    await expect(this.button("Sign out")).toBeVisible();
  }
}

export const test = base.extend<{ storefront: Storefront }>({
  baseURL: async ({ shopUrl }, use) => {
    const { url, close } = await startStorefront(shopUrl);
    await use(url);
    close();
  },

  widget: async ({ page, baseURL, complaints }, use) => {
    await use(new Widget(page, new URL("/shop", baseURL).href));
    expect(complaints).toEqual([]);
  },

  storefront: async ({ page, widget }, use) => {
    await widget.visit("/shop");
    await use(new Storefront(page));
  },
});

export { expect };
