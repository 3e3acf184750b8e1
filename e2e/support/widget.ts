import type { Frame, FrameLocator, Locator, Page } from "@playwright/test";
import type { HostApi } from "../../web/src/loader/hostApi.ts";
import { expect, test as base } from "./fixtures.ts";
import { startHostSite } from "./hostSite.ts";

type Commands = Pick<HostApi, "open" | "close" | "ask" | "identify" | "reset" | "setPage">;

/** One tab of a shop that has the widget. */
export class Widget {
  readonly launcher: Locator;
  readonly badge: Locator;
  readonly panel: Locator;
  readonly chat: FrameLocator;
  readonly input: Locator;
  readonly turns: Locator;
  readonly answer: Locator;
  readonly welcome: Locator;

  constructor(
    readonly page: Page,
    private readonly siteUrl: string,
  ) {
    const host = page.locator("deskhand-widget");
    this.launcher = host.locator("button");
    this.badge = this.launcher.locator("b");
    this.panel = host.locator("dialog");
    this.chat = host.frameLocator("iframe");
    this.input = this.chat.getByRole("textbox");
    this.turns = this.chat.getByRole("article");
    this.answer = this.turns.last().locator(".markdown");
    this.welcome = this.chat.locator(".welcome");
  }

  get frame(): Frame {
    const [frame] = this.page.mainFrame().childFrames();
    if (!frame) throw new Error("The chat is not loaded.");
    return frame;
  }

  async visit(path = "/"): Promise<void> {
    await this.page.goto(new URL(path, this.siteUrl).href);
    await expect(this.launcher).toBeVisible();
  }

  async inNewTab(): Promise<Widget> {
    const tab = new Widget(await this.page.context().newPage(), this.siteUrl);
    await tab.visit();
    return tab;
  }

  async open(): Promise<void> {
    await this.launcher.click();
    await expect(this.input).toBeVisible();
  }

  async close(): Promise<void> {
    await this.chat.locator(".widget-close").click();
    await expect(this.panel).toBeHidden();
  }

  async send(text: string): Promise<void> {
    const turnCount = await this.turns.count();
    await this.input.fill(text);
    await this.input.press("Enter");
    await expect(this.turns).toHaveCount(turnCount + 1);
  }

  async ask(text: string): Promise<void> {
    await this.send(text);
    await expect(this.turns.last()).toHaveAttribute("aria-busy", "false");
  }

  async call<Name extends keyof Commands>(name: Name, ...given: Parameters<Commands[Name]>) {
    await this.page.evaluate(
      ([name, given]) => (window.Deskhand as HostApi)[name](...(given as [never])),
      [name, given as unknown[]] as const,
    );
  }

  /** All that the shop's site has stored, in either kind of storage. */
  stored(): Promise<Record<string, string>> {
    return this.page.evaluate(() =>
      Object.fromEntries([localStorage, sessionStorage].flatMap(Object.entries<string>)),
    );
  }

  async storedValue(name: "token" | "thread"): Promise<string> {
    const entries = Object.entries(await this.stored());
    return entries.find(([key]) => key.endsWith(`.${name}`))?.[1] ?? "";
  }
}

interface Fixtures {
  site: Awaited<ReturnType<typeof startHostSite>>;
  /** Of the shop's own pages. */
  siteUrl: string;
  widget: Widget;
  jwtOf: (customerId: string) => Promise<string>;
}

export const test = base.extend<Fixtures>({
  site: async ({ shopUrl }, use) => {
    const site = await startHostSite(shopUrl);
    await use(site);
    site.close();
  },

  siteUrl: ({ site }, use) => use(site.url),

  widget: async ({ page, siteUrl, complaints }, use) => {
    await use(new Widget(page, siteUrl));
    expect(complaints).toEqual([]);
  },

  jwtOf: ({ request }, use) =>
    use(async (customerId) => {
      const response = await request.post("/api/demo/identity", { data: { customerId } });
      return ((await response.json()) as { identity: string }).identity;
    }),
});

export { expect };
