import { mkdir, writeFile } from "node:fs/promises";
import { chromium } from "@playwright/test";
import { shiftsOf } from "./support/layout.ts";
import { expect, test, Widget } from "./support/widget.ts";

const HOSTILE_CSS = `
  *, ::before, ::after, :not(:defined), [popover], ::backdrop {
    color: red !important; background: lime !important; font: 40px/3 serif !important;
    position: static !important; margin: 30px !important; opacity: 0.5 !important;
    letter-spacing: 9px !important; --color: red !important; --left: 0px !important;
  }
  ::before { content: "!" !important; }
  div, button, iframe, dialog, html > :not(body) { display: none !important; }
  html, body { transform: translate(40px, 40px) !important; min-height: 300vh; }
  html > body > main { position: fixed !important; inset: -200px; z-index: 2147483647; }`;

test("before a click, it is one request, stores nothing and shifts nothing", async ({
  widget,
  site,
  page,
  context,
  shopUrl,
  jwtOf,
}) => {
  site.page.script = `deskhand.identify("${await jwtOf("C001")}")`;
  const requests: string[] = [];
  page.on("request", (request) => requests.push(request.url()));
  await widget.visit();
  await widget.launcher.hover();

  expect(requests.filter((url) => url.startsWith(shopUrl))).toEqual([`${shopUrl}/widget.js`]);
  expect(await widget.stored()).toEqual({});
  expect(await context.storageState()).toEqual({ cookies: [], origins: [] });
  expect(await shiftsOf(page)).toBe(0);
});

test("the page's own styles and layout stay as they were", async ({ widget, site, page }) => {
  const layout = () =>
    page.locator("html, body, body *").evaluateAll((elements) =>
      elements.map((element) => {
        const style = getComputedStyle(element);
        return Array.from(style, (name) => style.getPropertyValue(name)).join();
      }),
    );
  site.page.tags = "";
  await page.goto(site.url);
  const without = await layout();

  site.page.tags = undefined;
  await widget.visit();
  await widget.open();
  expect(await layout()).toEqual(without);
});

test("hostile styles and a strict policy change nothing in it", async ({ widget, site }) => {
  const look = async () => ({
    launcher: await widget.launcher.boundingBox(),
    panel: await widget.panel.boundingBox(),
    color: await widget.launcher.evaluate((button) => getComputedStyle(button).backgroundColor),
  });
  await widget.visit();
  await widget.open();
  const usual = await look();
  await widget.close();

  site.page.css = HOSTILE_CSS;
  await widget.visit();
  await widget.open();
  await widget.ask("How do returns work?");
  await expect(widget.answer).toContainText("60 days");
  expect(await look()).toEqual(usual);
});

test("it shows once, when included twice and before the body", async ({
  widget,
  site,
  shopUrl,
}) => {
  site.page.tags = `<script src="${shopUrl}/widget.js"></script>`.repeat(2);
  site.page.script = `deskhand.ask("How do returns work?")`;
  await widget.visit();
  await expect(widget.answer).toContainText("60 days");
  await expect(widget.launcher).toHaveCount(1);
  await expect(widget.turns).toHaveCount(1);
});

test("it outlasts a page that swaps its body, or clears its root", async ({ widget, page }) => {
  await widget.visit();
  await widget.open();
  await widget.ask("Got any tents?");
  await widget.input.fill("A draft");
  await page.evaluate(() => document.body.replaceWith(document.createElement("body")));
  await expect(widget.input).toHaveValue("A draft");

  await page.evaluate(() => document.documentElement.replaceChildren(document.body));
  await expect(widget.input).toHaveValue("");
  await expect(widget.turns).toHaveCount(1);
});

test("a site that is not listed gets no chat and no API, and is told why", async ({
  widget,
  site,
  page,
  shopUrl,
  complaints,
}) => {
  await widget.visit(site.unlistedUrl);
  await widget.launcher.click();
  await expect(page.getByRole("alert")).toHaveText("Chat is unavailable right now.");
  await expect(widget.panel).toBeHidden();
  expect(complaints.join()).toContain(`Is ${site.unlistedUrl} in origins in deskhand.toml`);

  const enrol = (url: string) => fetch(`${url}/api/visitors`, { method: "POST" }).then(() => 0);
  await expect(page.evaluate(enrol, shopUrl)).rejects.toThrow("Failed to fetch");
  complaints.length = 0;
});

test("when the server is down it says so, and a later click works", async ({
  widget,
  site,
  page,
  relay,
  complaints,
}) => {
  site.page.tags = `<script src="${relay.url}/widget.js" async></script>`;
  site.page.policy = "";
  await widget.visit();
  relay.cut();
  await widget.launcher.click();
  await expect(page.getByRole("alert")).toBeVisible();
  expect(complaints.splice(0)).toEqual([expect.stringContaining(relay.url)]);

  relay.mend();
  await widget.open();
  await expect(page.getByRole("alert")).toBeHidden();
});

test("neither end of the bridge hears another window", async ({ widget, site, page, shopUrl }) => {
  site.page.policy = "";
  await widget.visit();
  await widget.open();
  await page.evaluate(async () => {
    const neighbour = document.body.appendChild(document.createElement("iframe"));
    const chat = document.querySelector("deskhand-widget")?.shadowRoot?.querySelector("iframe");
    Object.assign(neighbour.contentWindow ?? {}, { chat: chat?.contentWindow });
    await (neighbour.contentWindow as typeof window).eval(`
      chat.postMessage(["ask", "From a neighbour"], "*");
      parent.postMessage(["close"], "*");`);
    chat?.contentWindow?.postMessage({ from: "another script" }, "*");
  });
  const twin = await page.evaluateHandle((url) => {
    const frame = Object.assign(document.createElement("iframe"), { src: url });
    return new Promise((resolve) => (document.body.appendChild(frame).onload = resolve));
  }, `${shopUrl}/widget#${site.url}`);
  await twin.dispose();
  await page.frames().at(-1)?.evaluate(`parent.postMessage(["close"], "*")`);

  await widget.ask("Got any tents?");
  await expect(widget.turns).toHaveCount(1);
  await expect(widget.panel).toBeVisible();
});

test("the chat is kept with third-party cookies blocked", async ({ site, launchOptions }, info) => {
  const profile = info.outputPath("profile");
  await mkdir(`${profile}/Default`, { recursive: true });
  const blocking = { profile: { cookie_controls_mode: 1 } };
  await writeFile(`${profile}/Default/Preferences`, JSON.stringify(blocking));
  const options = { ...launchOptions, channel: "chromium" };
  const context = await chromium.launchPersistentContext(profile, options);
  try {
    const widget = new Widget(await context.newPage(), site.url);
    await widget.visit();
    await widget.open();
    await expect(widget.frame.evaluate(() => localStorage.length)).rejects.toThrow("denied");
    await widget.ask("Got any tents?");

    await widget.visit("/next");
    await expect(widget.turns).toHaveCount(1);
    expect(await context.cookies()).toEqual([]);
  } finally {
    await context.close();
  }
});

test("it works where the page itself is refused storage", async ({ widget, page }) => {
  await page.addInitScript(() =>
    Object.defineProperty(window, "localStorage", {
      get() {
        throw new Error("Denied");
      },
    }),
  );
  await widget.visit();
  await widget.open();
  await widget.ask("How do returns work?");
  await expect(widget.answer).toContainText("60 days");
});
