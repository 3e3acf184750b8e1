import type { Browser, CDPSession, Page } from "@playwright/test";
import { WHOLE_ANSWER } from "../../support/scriptedModel.ts";
import { answerOf, type Shop, type StoredChat } from "./shop.ts";

const PARAGRAPHS = 12;
const SECONDS_A_WORD = 0.02;

/** Opening and streaming are in CPU time, which a busy machine hardly changes. */
export interface Figures {
  openMs: number;
  streamMs: number;
  slowFrameMs: number;
  longTasks: number;
}

interface Conditions {
  slowdown: number;
  showsAll: boolean;
}

/** Opens a stored chat in a new browser profile, and watches one more answer stream into it. */
export async function measureVisit(
  browser: Browser,
  shop: Shop,
  { token, threadId }: StoredChat,
  { slowdown, showsAll }: Conditions,
): Promise<Figures> {
  const localStorage = [
    { name: "deskhand.token", value: token },
    { name: "deskhand.thread", value: threadId },
  ];
  const storageState = { cookies: [], origins: [{ origin: shop.url, localStorage }] };
  const page = await browser.newPage({ storageState, viewport: { width: 380, height: 700 } });
  const devtools = await page.context().newCDPSession(page);
  await devtools.send("Emulation.setCPUThrottlingRate", { rate: slowdown });
  await devtools.send("Performance.enable", { timeDomain: "threadTicks" });
  await page.goto(shop.url, { waitUntil: "commit" });
  await page.locator(".turn").last().waitFor();
  await page.evaluate(() => new Promise(requestAnimationFrame));
  const openMs = await taskMs(devtools);
  if (showsAll) await page.evaluate(showAllTurns);
  const streaming = await streamAnswer(page, devtools, shop);
  await page.close();
  return { openMs, ...streaming };
}

async function streamAnswer(page: Page, devtools: CDPSession, { model }: Shop) {
  await model.script({ text: answerOf(PARAGRAPHS), interval: SECONDS_A_WORD, hold_after: 1 });
  await page.locator("textarea").fill("Got any tents?");
  await page.keyboard.press("Enter");
  await page.locator(".turn[aria-busy=true] .tool-activity").waitFor();
  const before = await taskMs(devtools);
  const [{ frames, longTasks }] = await Promise.all([page.evaluate(watchAnswer), model.release()]);
  const streamMs = (await taskMs(devtools)) - before;
  const said = await page.locator(".turn").last().textContent();
  if (said?.split(WHOLE_ANSWER).length !== PARAGRAPHS + 1) throw new Error(`Got: ${said}`);
  const slowFrameMs = frames.toSorted((one, other) => one - other).at(-frames.length / 100 - 1);
  return { streamMs, slowFrameMs: slowFrameMs ?? NaN, longTasks };
}

async function taskMs(devtools: CDPSession): Promise<number> {
  const { metrics } = await devtools.send("Performance.getMetrics");
  return 1000 * (metrics.find(({ name }) => name === "TaskDuration")?.value ?? NaN);
}

// The rest run in the page.

async function showAllTurns(): Promise<void> {
  for (let button; (button = document.querySelector<HTMLElement>(".show-earlier"));) {
    button.click();
    await new Promise(requestAnimationFrame);
    await new Promise(requestAnimationFrame);
  }
}

async function watchAnswer() {
  const turn = document.querySelector(".turn[aria-busy=true]");
  const frames: number[] = [];
  let longTasks = 0;
  new PerformanceObserver((list) => {
    longTasks += list.getEntries().length;
  }).observe({ type: "longtask" });
  let last = await new Promise<number>(requestAnimationFrame);
  while (turn?.ariaBusy === "true") {
    const now = await new Promise<number>(requestAnimationFrame);
    frames.push(now - last);
    last = now;
  }
  return { frames, longTasks };
}
