import type { RunAgentInput } from "@ag-ui/core";
import type { BrowserContext, Page, Route } from "@playwright/test";
import { looks, violationsOf } from "./support/accessibility.ts";
import { ChatPage } from "./support/chatPage.ts";
import { expect } from "./support/fixtures.ts";
import { overflowOf } from "./support/layout.ts";
import { Oracle, withoutComplaints } from "./support/oracle.ts";
import { test } from "./support/orderFixtures.ts";

const CONFIRM = "Request cancellation";
const DECLINE = "No, thanks";

function recordRuns(page: Page): RunAgentInput[] {
  const runs: RunAgentInput[] = [];
  page.on("request", (request) => {
    if (request.url().endsWith("/api/agent")) runs.push(request.postDataJSON() as RunAgentInput);
  });
  return runs;
}

async function openOtherTab(context: BrowserContext): Promise<ChatPage> {
  const tab = new ChatPage(await context.newPage());
  await tab.open();
  await expect(tab.button(CONFIRM)).toBeEnabled();
  return tab;
}

/** Presses something in `slow`, and keeps its request from the server until `fast` has approved. */
async function loseRace(slow: ChatPage, press: () => Promise<void>, fast: ChatPage) {
  const held: Route[] = [];
  await slow.page.route("**/api/agent", (route) =>
    held.push(route) > 1 ? route.continue() : null,
  );
  await press();
  await expect.poll(() => held.length).toBe(1);
  await fast.button(CONFIRM).click();
  await expect(fast.action).toContainText("Requested");
  await fast.untilAnswered();
  await held[0]?.continue();
}

test.describe("a pending cancellation", () => {
  test.beforeEach(({ chat, customer }) => chat.ask(`Please cancel ${customer.unshipped}`));

  test("says what will happen, and a double click requests it once", async ({
    chat,
    customer,
    orderShop,
  }) => {
    await expect(chat.action.getByRole("heading")).toHaveText(`Cancel order ${customer.unshipped}`);
    await expect(chat.action.getByRole("definition")).toContainText(["Boots", "Socks", "$233.97"]);
    await expect(chat.button(CONFIRM)).toHaveAccessibleDescription(/request to cancel/);

    const runs = recordRuns(chat.page);
    await chat.button(CONFIRM).dblclick();
    await expect(chat.action).toContainText("Requested");
    await chat.untilAnswered();
    await expect(chat.transcript.getByText("has gone to our staff")).toHaveCount(1);
    await expect(chat.action.getByRole("button")).toHaveCount(0);
    await expect(chat.turns).toHaveCount(1);
    expect(runs).toHaveLength(1);
    expect(await orderShop.requestsFor(customer.unshipped)).toMatchObject([{ kind: "cancel" }]);
  });

  test("can be declined, and asked for again", async ({ chat, customer }) => {
    await chat.button(DECLINE).click();
    await expect(chat.action).toContainText("You declined");
    await chat.untilAnswered();

    await chat.ask(`Please cancel ${customer.unshipped}`);
    await expect(chat.button(CONFIRM)).toBeEnabled();
    await expect(chat.turns.first()).toContainText("You declined");
  });

  test("is dropped by another message", async ({ chat, customer, orderShop }) => {
    await chat.ask("Got any tents?");
    await expect(chat.answer).toContainText("Alpine Explorer Tent");
    await expect(chat.turns.first()).toContainText("Not confirmed");
    await expect(chat.button(CONFIRM)).toBeHidden();
    expect(await orderShop.requestsFor(customer.unshipped)).toEqual([]);
  });

  test("is announced, leaves the focus alone, and works by keyboard", async ({ chat, page }) => {
    await expect(chat.announcement).toContainText(/\$233\.97.*request to cancel.*No, thanks/);
    await expect(chat.input).toBeFocused();
    await page.keyboard.press("Enter");
    await expect(chat.button(CONFIRM)).toBeEnabled();

    await page.keyboard.press("Shift+Tab");
    await expect(chat.button(DECLINE)).toBeFocused();
    await page.keyboard.press("Shift+Tab");
    await page.keyboard.press("Enter");
    await expect(chat.announcement).toHaveText(/^Cancel order .*Requested.*gone to our staff/);
    await expect(chat.input).toBeFocused();
  });

  test("survives a reload, and so does its outcome", async ({ chat, page }) => {
    await page.reload();
    await chat.button(CONFIRM).click();
    await expect(chat.action).toContainText("Requested");
    await page.reload();
    await expect(chat.action).toContainText("has gone to our staff");
    await expect(chat.button(CONFIRM)).toBeHidden();
  });

  test("survives a crash of the server", async ({ chat, customer, orderShop }) => {
    test.slow();
    await orderShop.crashAndRestart();
    await chat.button(CONFIRM).click();
    await expect(chat.action).toContainText("Requested");
    expect(await orderShop.requestsFor(customer.unshipped)).toHaveLength(1);
  });

  test("is retried under the same run id after a network failure", async ({ chat, page }) => {
    const runs = recordRuns(page);
    await page.route("**/api/agent", (route) => route.abort(), { times: 1 });
    await chat.button(CONFIRM).click();
    await expect(chat.action.getByRole("alert")).toContainText("couldn’t reach the shop");

    await chat.button("Retry").click();
    await expect(chat.action).toContainText("Requested");
    expect(runs).toEqual([runs[0], runs[0]]);
  });

  test("follows another tab's answer", async ({ chat, context }) => {
    await (await openOtherTab(context)).button(DECLINE).click();
    await expect(chat.action).toContainText("You declined");
  });

  test("shows no error in the tab that answers second", async ({ chat, context }) => {
    await loseRace(chat, () => chat.button(DECLINE).click(), await openOtherTab(context));
    await expect(chat.action).toContainText("Requested");
    await chat.untilAnswered();
    await expect(chat.page.getByRole("alert")).toHaveCount(0);
    expect((await chat.log()).endings).toEqual(["finished", "finished"]);
  });

  test("loses no message typed as another tab approves", async ({ chat, context }) => {
    await loseRace(chat, () => chat.send("Got any tents?"), await openOtherTab(context));
    await expect(chat.answer).toContainText("Alpine Explorer Tent");
    await expect(chat.action).toContainText("Requested");
    await expect(chat.turns).toHaveCount(2);
  });

  test("is refused once another chat has made the same request", async ({ chat, customer }) => {
    const otherChat = new Oracle(new URL(chat.page.url()).origin, customer.token);
    await otherChat.ask(`Please cancel ${customer.unshipped}`);
    await otherChat.resume({ status: "resolved", payload: { approved: true } });

    await chat.button(CONFIRM).click();
    await expect(chat.action).toContainText(/Not possible.*already have your request/);
  });
});

test("an address is changed to what the shopper typed", async ({ chat, customer, orderShop }) => {
  const address = "12 Alder Row, Boulder, CO 80302";
  await chat.ask(`I need to change the address on ${customer.unshipped}`);
  await chat.ask(address);
  await expect(chat.action.getByRole("definition")).toHaveText([address]);
  await chat.button("Request address change").click();
  await expect(chat.action).toContainText("Requested");
  expect(await orderShop.requestsFor(customer.unshipped)).toMatchObject([{ address }]);
});

test("one item is returned and another exchanged", async ({ chat, customer, orderShop }) => {
  await chat.ask(`I want to return the poles from ${customer.delivered}`);
  await expect(chat.action.getByRole("definition")).toHaveText(["1 × TrekLite Carbon Poles"]);
  await chat.button("Request return").click();
  await expect(chat.action).toContainText("Requested");
  await chat.untilAnswered();

  await chat.ask(`Exchange the jacket in ${customer.delivered} for size L`);
  await expect(chat.action.getByRole("definition")).toHaveText([/Jacket.*M/, /Jacket.*L/]);
  await chat.button("Request exchange").click();
  await expect(chat.action).toContainText("Requested");
  const requests = await orderShop.requestsFor(customer.delivered);
  expect(requests.map(({ kind }) => kind)).toEqual(["return", "exchange"]);
});

for (const [name, look] of Object.entries(looks)) {
  test.describe(name, () => {
    test.use(look);

    test("no card has an axe violation or scrolls sideways", async ({ chat, customer, page }) => {
      await chat.ask(`I want to return the poles from ${customer.delivered}`);
      await chat.ask(`Please cancel ${customer.unshipped}`);
      await page.route("**/api/agent", (route) => route.abort(), { times: 1 });
      await chat.button(CONFIRM).click();
      await expect(chat.button("Retry")).toBeVisible();
      expect(await violationsOf(page)).toEqual([]);
      expect(await overflowOf(chat.transcript)).toBe(0);

      await chat.button("Retry").click();
      await expect(chat.action).toContainText("Requested");
      expect(await violationsOf(page)).toEqual([]);
    });
  });
}

test("the official client agrees with the page on each way to resume", ({ shopUrl, customer }) =>
  withoutComplaints(async () => {
    const oracle = new Oracle(shopUrl, customer.token);
    for (const [answer, question, status] of [
      [{ status: "resolved", payload: { approved: false } }, undefined, "declined"],
      [{ status: "cancelled" }, undefined, "declined"],
      [{ status: "cancelled" }, "Got any tents?", "dropped"],
      [{ status: "resolved", payload: { approved: true } }, undefined, "requested"],
    ] as const) {
      const offer = await oracle.ask(`Please cancel ${customer.unshipped}`);
      const [{ id } = {}] = offer.activities("action");
      const outcome = await oracle.resume(answer, question);
      expect(outcome.activities("action")).toMatchObject([{ id, status }]);
    }
    await oracle.checkFeed();
  }));
