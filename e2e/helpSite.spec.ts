import { createServer } from "node:http";
import { violationsOf } from "./support/accessibility.ts";
import { listenOnLoopback } from "./support/servers.ts";
import { withShop } from "./support/shops.ts";
import { expect, test as base } from "./support/staff.ts";
import { foundTeams } from "./support/team.ts";

const PAGES: Record<string, string> = {
  "/help/articles/360012345678-Gift-wrapping": "<h1>Gift wrapping</h1>Gift wrapping costs $4.",
  "/help/articles/360012345679-Last-winters-sale": "<meta name=robots content=noindex>It is over.",
};

/** A shop whose only articles are on a site, which answers nothing until it is opened. */
const test = base.extend<{ helped: { url: string; host: string; openSite: () => void } }>({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads dependencies from this pattern.
  helped: async ({}, use) => {
    let openSite = () => {};
    const opened = new Promise<void>((resolve) => (openSite = resolve));
    const site = createServer(({ url = "" }, response) => {
      const sitemap = [...Object.keys(PAGES), "/help/gone"].map((page) => `http://${host}${page}`);
      const body = url === "/sitemap.txt" ? sitemap.join("\n") : PAGES[url];
      void opened.then(() => response.writeHead(body ? 200 : 404).end(body));
    });
    const host: string = `127.0.0.1:${await listenOnLoopback(site)}`;
    const settings = `name = "Acme"\n[[help_sites]]\nsitemap = "http://${host}/sitemap.txt"\n`;
    await withShop({ files: { "deskhand.toml": settings } }, async (shop) => {
      await foundTeams(shop);
      await use({ url: shop.url, host, openSite });
    });
    site.close();
  },
});

test("staff see a help site's fetch, its problems and its articles", async ({ staff, helped }) => {
  const page = await staff("knowledge/files", { url: helped.url });
  await expect(page.getByText("Fetching for the first time")).toBeVisible();
  helped.openSite();
  await expect(page.getByText("Last fetch")).toBeVisible();
  await page.getByText("1 problem").click();
  await expect(page.getByText("/help/gone: it is gone (status 404)")).toBeVisible();
  await page.getByText("1 note").click();
  await expect(page.getByText(/it is marked noindex/)).toBeVisible();
  expect(await violationsOf(page)).toEqual([]);

  await page.getByRole("link", { name: "Articles", exact: true }).click();
  await expect(page.getByText(`Fetched from ${helped.host}`)).toBeVisible();
  await page.getByRole("link", { name: "Gift wrapping" }).click();
  await expect(page.getByRole("link", { name: "Open the page" })).toHaveAttribute(
    "href",
    `http://${helped.host}/help/articles/360012345678-Gift-wrapping`,
  );
  expect(await violationsOf(page)).toEqual([]);
});
