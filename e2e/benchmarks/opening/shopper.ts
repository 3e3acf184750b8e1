import { setTimeout as sleep } from "node:timers/promises";
import { expect, type Browser, type Frame } from "@playwright/test";
import { openTab, PHONE, type Tab, type Timing } from "./tab.ts";

const QUESTION = "Do you sell lamps?";
const ANSWER = /lamp \(\$\d+/;
const TYPING_MS = 2000;

/** Goes as far as the shopper's tap, and gives that tap, which gives the chat's frame. */
export type Entrance = (tab: Tab) => Promise<() => Promise<Frame>>;

export const byWidget =
  (siteUrl: string): Entrance =>
  async ({ page }) => {
    await page.goto(siteUrl);
    const launcher = await page.locator("deskhand-widget button").boundingBox();
    if (!launcher) throw new Error("The launcher is not shown.");
    return async () => {
      const loading = page.waitForEvent("framenavigated", (frame) =>
        frame.url().includes("/widget"),
      );
      await page.touchscreen.tap(launcher.x + launcher.width / 2, launcher.y + launcher.height / 2);
      return loading;
    };
  };

export const byChatPage =
  (url: string): Entrance =>
  async ({ page, visit }) => {
    await page.goto("about:blank");
    return async () => (await visit(url)).mainFrame();
  };

/** A new shopper opens the chat and asks a question, and comes back another day. */
export async function timeShopper(browser: Browser, entrance: Entrance) {
  const tab = await openTab(browser, PHONE);
  const opening = await tab.time(await entrance(tab), ".composer textarea");
  const answer = await timeAnswer(tab);
  // For a day after a reply, the widget loads before the tap.
  await tab.page.evaluate(() => localStorage.removeItem("deskhand.widget.watchUntil"));
  const reopening = await tab.time(await entrance(tab), ".turn .markdown");
  await expect(chatOf(tab).locator(".turn")).toContainText(ANSWER);
  await tab.page.close();
  return {
    "First visit, until they can type": opening,
    "From Enter to the first word": answer,
    "Repeat visit, until their chat shows": reopening,
  };
}

async function timeAnswer(tab: Tab): Promise<Timing> {
  const chat = chatOf(tab);
  await chat.getByRole("textbox").fill(QUESTION);
  await sleep(TYPING_MS);
  const send = () => tab.page.keyboard.press("Enter").then(() => chat);
  const timing = await tab.time(send, ".turn .markdown p");
  await expect(chat.locator(".turn[aria-busy=false]")).toContainText(ANSWER, { timeout: 30_000 });
  return timing;
}

function chatOf({ page }: Tab): Frame {
  return page.mainFrame().childFrames()[0] ?? page.mainFrame();
}
