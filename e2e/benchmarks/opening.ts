/** How long the widget, the chat page and the console take to open. See docs/performance.md. */
import { parseArgs } from "node:util";
import { chromium } from "@playwright/test";
import { systemChromium } from "../support/chromium.ts";
import { startHostSite } from "../support/hostSite.ts";
import { median, printTable } from "./figures.ts";
import { byChatPage, byWidget, timeShopper, type Entrance } from "./opening/shopper.ts";
import { timeStaff } from "./opening/staff.ts";
import { withStore, type Store } from "./opening/store.ts";
import type { Timing } from "./opening/tab.ts";

const ROUNDS = 3;
const { database } = parseArgs({
  options: { database: { type: "string", default: "SQLite" } },
}).values;

/** The median of each figure, as a row for each step. */
async function inRounds(measure: () => Promise<Record<string, Timing>>) {
  const rounds: Record<string, Timing>[] = [];
  while (rounds.length < ROUNDS) rounds.push(await measure());
  return Object.keys(rounds[0] ?? {}).map((step) => {
    const of = (figure: keyof Timing) =>
      median(rounds.map((round) => round[step]?.[figure] ?? NaN));
    return {
      Step: step,
      ms: of("ms"),
      KB: (of("bytes") / 1000).toFixed(1),
      Requests: of("requests"),
      "Round trips": of("roundTrips"),
    };
  });
}

async function reportShoppers({ url }: Store): Promise<void> {
  const report = async (name: string, entrance: Entrance) =>
    printTable(`${name}, on a slow phone`, await inRounds(() => timeShopper(browser, entrance)));
  const site = await startHostSite(url);
  await report("The widget", byWidget(site.url)).finally(() => site.close());
  await report("The chat page", byChatPage(url));
}

const walkConsole = (store: Store) => inRounds(() => timeStaff(browser, store));

const browser = await chromium.launch({
  executablePath: systemChromium(),
  // A frame in a process of its own would escape the tab's throttling.
  args: ["--disable-gpu", "--disable-site-isolation-trials"],
});
try {
  const usual = await withStore(1, database, async (store) => {
    await reportShoppers(store);
    return walkConsole(store);
  });
  const tenfold = await withStore(10, database, walkConsole);
  const rows = usual.map((row, at) => ({
    ...row,
    "Ten times: ms": tenfold[at]?.ms ?? NaN,
    "Ten times: KB": tenfold[at]?.KB ?? NaN,
  }));
  printTable(`The console on a desktop, with ${database}`, rows);
} finally {
  await browser.close();
}
