/** What a long thread costs the page, against a short one. See docs/performance.md. */
import { chromium, type Browser } from "@playwright/test";
import { systemChromium } from "../support/chromium.ts";
import { median, printTable } from "./figures.ts";
import { measureVisit, type Figures } from "./longThread/visit.ts";
import { startScriptedShop, type Shop, type StoredChat } from "./longThread/shop.ts";

const ROUNDS = 3;
const SLOWDOWNS = [1, 4];
const CASES = [
  { name: "10 messages", turns: 5, showsAll: false },
  { name: "500 messages", turns: 250, showsAll: false },
  { name: "500, all shown", turns: 250, showsAll: true },
];

/** Each round's figures are set against the short thread's in the same round. */
function summarise(rounds: Figures[], short: Figures[]) {
  const of = (name: keyof Figures) => median(rounds.map((round) => round[name])).toFixed(0);
  const ratio = (name: keyof Figures) =>
    median(rounds.map((round, index) => round[name] / (short[index]?.[name] ?? NaN))).toFixed(2);
  return {
    "open, ms": of("openMs"),
    "open / short": ratio("openMs"),
    "stream, ms": of("streamMs"),
    "stream / short": ratio("streamMs"),
    "frame p99, ms": of("slowFrameMs"),
    "long tasks": of("longTasks"),
  };
}

async function compare(browser: Browser, shop: Shop, chats: StoredChat[], slowdown: number) {
  const results = CASES.map((): Figures[] => []);
  for (let round = 0; round < ROUNDS; round++) {
    for (const [index, chat] of chats.entries()) {
      const showsAll = CASES[index]?.showsAll ?? false;
      results[index]?.push(await measureVisit(browser, shop, chat, { slowdown, showsAll }));
    }
  }
  const rows = CASES.map(({ name }, at) => ({
    Thread: name,
    ...summarise(results[at] ?? [], results[0] ?? []),
  }));
  printTable(`CPU slowed ${slowdown}x, median of ${ROUNDS} rounds`, rows);
}

const browser = await chromium.launch({
  executablePath: systemChromium(),
  args: ["--disable-gpu"],
});
const shop = await startScriptedShop();
try {
  const chats: StoredChat[] = [];
  for (const { turns } of CASES) chats.push(await shop.fillChat(turns));
  for (const slowdown of SLOWDOWNS) await compare(browser, shop, chats, slowdown);
} finally {
  await Promise.all([browser.close(), shop.stop()]);
}
