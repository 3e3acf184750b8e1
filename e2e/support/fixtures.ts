import { test as base, expect } from "@playwright/test";
import { ChatPage } from "./chatPage.ts";
import { startRelay } from "./relay.ts";
import { ScriptedModel } from "./scriptedModel.ts";

export interface Options {
  engine: "extractive" | "model";
  /** The demo, or the folder e2e/shop, which is served without a model. */
  shop: "demo" | "own";
}

interface Fixtures {
  shopUrl: string;
  /** Every tab's errors and warnings. A test that expects any must take them out. */
  complaints: string[];
  chat: ChatPage;
  model: ScriptedModel;
  relay: Awaited<ReturnType<typeof startRelay>>;
}

export function fromSetup(name: string): string {
  const value = process.env[name];
  if (!value) throw new Error(`The global set-up did not set ${name}.`);
  return value;
}

export const test = base.extend<Options & Fixtures>({
  engine: ["extractive", { option: true }],

  shop: ["demo", { option: true }],

  shopUrl: ({ engine, shop }, use) =>
    use(fromSetup(`E2E_${(shop === "own" ? shop : engine).toUpperCase()}_SHOP_URL`)),

  baseURL: ({ shopUrl }, use) => use(shopUrl),

  complaints: async ({ context }, use) => {
    const complaints: string[] = [];
    context.on("weberror", (error) => complaints.push(error.error().message));
    context.on("console", (message) => {
      const isComplaint = ["error", "warning"].includes(message.type());
      const isFailedRequest = message.text().startsWith("Failed to load resource");
      if (isComplaint && !isFailedRequest) complaints.push(message.text());
    });
    await use(complaints);
  },

  /** The open page. A script error or a breach of the content policy fails the test. */
  chat: async ({ page, complaints }, use) => {
    const chat = new ChatPage(page);
    await chat.open();
    await use(chat);
    expect(complaints).toEqual([]);
  },

  // eslint-disable-next-line no-empty-pattern -- Playwright reads dependencies from this pattern.
  model: ({}, use) => use(new ScriptedModel(fromSetup("E2E_SCRIPTED_MODEL_URL"))),

  relay: async ({ shopUrl }, use) => {
    const relay = await startRelay(shopUrl);
    await use(relay);
    relay.close();
  },
});

export { expect };
