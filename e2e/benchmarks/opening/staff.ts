import type { Browser } from "@playwright/test";
import type { Store } from "./store.ts";
import { DESKTOP, openTab, type Tab, type Timing } from "./tab.ts";

const LOADED =
  "#content:not(:has(.skeleton, .inbox-rows[aria-busy=true], .insights[aria-busy=true]))";
const to = (path: string) => `a[href="/console/${path}"]`;

/** A walk through the console: each page, the link to it from the one before, and what it shows. */
const WALK = [
  ["Inbox: the bot's list", to("inbox?list=bot"), ".inbox-row[data-box=bot]"],
  ["A conversation", ".inbox-row", ".timeline .markdown"],
  ["Requests", to("requests"), ":is(.order-request, .sheet .empty-state)"],
  ["Saved replies", to("replies"), ":is(tbody tr, .sheet .empty-state)"],
  ["Insights: 30 days", to("insights"), ".insights .headlines"],
  ["Insights: a year", to("insights?days=365"), ".insights .headlines"],
  ["Reviews", to("reviews"), ".review-card"],
  ["Alerts", to("alerts"), ".headlines"],
  ["Articles", to("knowledge"), "[aria-label=Articles] tbody tr"],
  ["An article", "tbody a", "textarea"],
  ["Products", to("knowledge/products"), "[aria-label=Products] tbody tr", to("knowledge")],
  ["Files", to("knowledge/files"), "[aria-label=Files] tbody tr"],
  ["Gaps", to("gaps"), "[aria-label=Gaps] tbody tr"],
  ["A gap", "tbody a", ".sheet-section"],
  ["Tests", to("tests"), ":is(tbody tr, .empty-state)"],
  ["A new test", to("tests/new"), ".test-fields"],
  ["Team", to("team"), "tbody tr"],
  ["API keys", to("keys"), "tbody tr"],
  ["People's data", to("people"), ".people-search"],
  ["Audit trail", to("audit"), ":is(tbody tr, .empty-state)"],
] as const;

/** An admin opens the console in a new browser, goes to every page, and loads it again. */
export async function timeStaff(browser: Browser, { url, session }: Store) {
  const tab = await openTab(browser, DESKTOP);
  await tab.page.context().addCookies([{ name: "deskhand_session", value: session, url }]);
  const load = () => tab.time(() => tab.visit(`${url}/console`), `${LOADED} .inbox-row`);
  const timings: Record<string, Timing> = { "The console: first visit": await load() };
  for (const [name, link, shown, via] of WALK) {
    if (via) await follow(tab, via, link);
    timings[name] = await follow(tab, link, shown);
  }
  timings["The console: repeat visit"] = await load();
  await tab.page.close();
  return timings;
}

function follow({ page, time }: Tab, link: string, shown: string): Promise<Timing> {
  const click = (link: string) => document.querySelector<HTMLElement>(link)?.click();
  return time(() => page.evaluate(click, link).then(() => page), `${LOADED} ${shown}`);
}
