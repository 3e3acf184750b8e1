import { devices, type Browser, type Frame, type Page } from "@playwright/test";
import { Traffic } from "./traffic.ts";

const LIMIT_MS = 60_000;
const bytesASecond = (kilobits: number) => (kilobits * 1024) / 8;

/** Lighthouse's profiles. Its slow 4G adds 562.5 ms to each request, to stand for 150 ms a packet. */
export const PHONE = {
  screen: devices["Moto G4"],
  slowdown: 4,
  network: {
    latency: 562.5,
    downloadThroughput: bytesASecond(1474.56),
    uploadThroughput: bytesASecond(675),
  },
};
export const DESKTOP = {
  screen: devices["Desktop Chrome"],
  slowdown: 1,
  network: {
    latency: 40,
    downloadThroughput: bytesASecond(10_240),
    uploadThroughput: bytesASecond(10_240),
  },
};

export type Timing = { ms: number } & ReturnType<Traffic["summary"]>;

export type Tab = Awaited<ReturnType<typeof openTab>>;

/** A new browser profile, with nothing cached. */
export async function openTab(browser: Browser, { screen, slowdown, network }: typeof PHONE) {
  const page = await browser.newPage(screen);
  const devtools = await page.context().newCDPSession(page);
  const traffic = new Traffic(devtools);
  await devtools.send("Network.enable");
  await devtools.send("Network.emulateNetworkConditions", { offline: false, ...network });
  await devtools.send("Emulation.setCPUThrottlingRate", { rate: slowdown });

  /** From the start of `act` until the page or frame that it gives has drawn `selector`. */
  async function time(act: () => Promise<Page | Frame>, selector: string): Promise<Timing> {
    traffic.clear();
    const start = Date.now();
    const end = await (await act()).evaluate(whenDrawn, { selector, limit: start + LIMIT_MS });
    return { ms: end - start, ...traffic.summary() };
  }

  async function visit(url: string): Promise<Page> {
    await page.goto(url, { waitUntil: "commit" });
    return page;
  }

  return { page, time, visit };
}

/** Runs in the page. A locator would load a large script there, and looks too seldom. */
async function whenDrawn({ selector, limit }: { selector: string; limit: number }) {
  while (!document.querySelector(selector)) {
    if (Date.now() > limit) throw new Error(`No ${selector} in: ${document.body.innerText}`);
    await new Promise(requestAnimationFrame);
  }
  await new Promise(requestAnimationFrame);
  return Date.now();
}
