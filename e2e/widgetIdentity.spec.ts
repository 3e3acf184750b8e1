import type { APIRequestContext } from "@playwright/test";
import { signIdentity } from "./support/identity.ts";
import { expect, test, type Widget } from "./support/widget.ts";

const ORDER_QUESTION = "How is ORD-1002 coming along?";
const orderCard = (widget: Widget) => widget.chat.getByRole("group", { name: "Order ORD-1002" });
const identifying = (jwt: string | null) => `deskhand.identify(${JSON.stringify(jwt)})`;

async function statusOf(request: APIRequestContext, token: string): Promise<number> {
  const headers = { Authorization: `Bearer ${token}` };
  return (await request.get("/api/visitors/me", { headers })).status();
}

test("a guest's chat carries over when the page identifies them", async ({ widget, jwtOf }) => {
  await widget.visit();
  await widget.open();
  await widget.ask(ORDER_QUESTION);
  await expect(orderCard(widget)).toBeHidden();

  await widget.call("identify", await jwtOf("C001"));
  await expect.poll(() => widget.stored()).toHaveProperty(["deskhand.widget.signedIn"]);
  await expect(widget.turns).toHaveCount(1);
  await widget.ask(ORDER_QUESTION);
  await expect(orderCard(widget)).toBeVisible();
});

test("a chat carries over a sign-in page too", async ({ widget, site, jwtOf }) => {
  await widget.visit();
  await widget.open();
  await widget.ask("Got any tents?");

  site.page.script = identifying(await jwtOf("C001"));
  await widget.visit("/account");
  await expect(widget.turns).toHaveCount(1);
  await widget.ask(ORDER_QUESTION);
  await expect(orderCard(widget)).toBeVisible();
});

test("what is not a signed JWT identifies nobody", async ({ widget, jwtOf, complaints }) => {
  const unsigned = (await jwtOf("C001")).replace(/[^.]+$/, "");
  for (const claim of ["john@example.com", unsigned]) {
    await widget.visit();
    await widget.call("identify", claim);
    await widget.call("open");
    await expect.poll(() => complaints.join()).toContain("identify() failed");
    complaints.length = 0;
  }
  await widget.ask(ORDER_QUESTION);
  await expect(orderCard(widget)).toBeHidden();
});

test("a host is told before the JWT expires", async ({ widget, site, jwtOf, page }) => {
  await page.clock.install();
  site.page.script = `${identifying(await jwtOf("C001"))};
    deskhand.on("expiring", () => (document.title = "Expiring"))`;
  await widget.visit();
  await widget.open();
  await page.clock.fastForward(7 * 24 * 3600_000 - 30_000);
  await expect(page).toHaveTitle("Expiring");
});

test.describe("a JWT that expired before the chat was opened", () => {
  test.use({ shop: "own" });

  test("is replaced, and the chat goes on", async ({ widget, site, page, complaints }) => {
    site.page.script = identifying(signIdentity("3"));
    await widget.visit();
    await widget.open();
    await widget.ask("How much is delivery?");

    site.page.script = `${identifying(signIdentity("3", -1))};
      deskhand.on("expiring", () => (document.title = "Expiring"))`;
    await widget.visit("/later");
    await expect(page).toHaveTitle("Expiring");
    await expect(widget.welcome).toBeVisible();
    expect(complaints.splice(0)).toEqual([expect.stringContaining("it has expired")]);
    await widget.call("identify", signIdentity("3"));
    await expect(widget.turns).toHaveCount(1);
  });
});

test.describe("a customer who has chatted", () => {
  let token: string;

  test.beforeEach(async ({ widget, site, jwtOf }) => {
    site.page.script = identifying(await jwtOf("C001"));
    await widget.visit();
    await widget.open();
    await widget.ask(ORDER_QUESTION);
    await expect(orderCard(widget)).toBeVisible();
    token = await widget.storedValue("token");
  });

  test("stays one visitor, however late a page identifies them", async ({
    widget,
    site,
    jwtOf,
  }) => {
    site.page.script = "";
    await widget.visit("/next");
    await widget.call("identify", await jwtOf("C001"));
    await expect(orderCard(widget)).toBeVisible();
    expect(await widget.storedValue("token")).toBe(token);
  });

  test("is signed out by opening the chat on a page that identifies nobody", async ({
    widget,
    site,
    page,
    request,
  }) => {
    site.page.script = "";
    await widget.visit("/signed-out");
    await expect(page.locator("iframe")).toHaveCount(0);

    await widget.open();
    await expect(widget.welcome).toBeVisible();
    await expect.poll(() => statusOf(request, token)).toBe(401);
    expect(JSON.stringify(await widget.stored())).not.toContain("C001");
  });

  for (const call of ["deskhand.reset()", identifying(null)]) {
    test(`is cleared from every tab by ${call}, with no chat loaded`, async ({
      widget,
      site,
      request,
    }) => {
      site.page.script = call;
      const logoutPage = await widget.inNewTab();

      await expect(widget.panel).toBeHidden();
      await expect.poll(() => statusOf(request, token)).toBe(401);
      for (const tab of [widget, logoutPage]) await expect.poll(() => tab.stored()).toEqual({});
      await widget.open();
      await widget.ask(ORDER_QUESTION);
      await expect(widget.turns).toHaveCount(1);
      await expect(orderCard(widget)).toBeHidden();
    });
  }

  test("has their token revoked by a reset that leaves the page", async ({
    page,
    site,
    request,
  }) => {
    site.page.script = "";
    await page.evaluate("Deskhand.reset(); location = '/goodbye'");
    await expect.poll(() => statusOf(request, token)).toBe(401);
  });
});

test("a guest's chat outlasts identify(null), but not reset", async ({ widget, site }) => {
  site.page.script = identifying(null);
  await widget.visit();
  await widget.open();
  await widget.ask("Got any tents?");
  await widget.visit("/next");
  await expect(widget.turns).toHaveCount(1);

  await widget.call("reset");
  expect(await widget.stored()).toEqual({});
  await widget.open();
  await expect(widget.welcome).toBeVisible();
});

test.describe("on a shared computer", () => {
  test.use({ shop: "own" });

  test("the next customer sees nothing of the last", async ({ widget, site, request }) => {
    site.page.script = identifying(signIdentity("gid://shop/Customer/1.ã"));
    await widget.visit();
    await widget.open();
    await widget.ask("How much is delivery?");
    const token = await widget.storedValue("token");
    const otherTab = await widget.inNewTab();
    await otherTab.open();
    await expect(otherTab.turns).toHaveCount(1);

    await widget.call("identify", signIdentity("gid://shop/Customer/1"));
    for (const tab of [widget, otherTab]) await expect(tab.welcome).toBeVisible();
    await expect.poll(() => statusOf(request, token)).toBe(401);
    await widget.ask("Hello");
    await widget.chat.getByRole("button", { name: "Earlier chats" }).click();
    await expect(widget.chat.getByRole("dialog")).toContainText("Hello");
    await expect(widget.chat.getByRole("dialog")).not.toContainText("delivery");
    await expect(otherTab.turns).toHaveCount(0);
  });

  test("a tab left by the last customer does not take a guest's chat", async ({ widget, site }) => {
    site.page.script = identifying(signIdentity("2"));
    await widget.visit();
    site.page.script = "";
    const guest = await widget.inNewTab();
    await guest.open();
    await guest.ask("How much is delivery?");

    await expect(widget.chat.locator("#root")).toBeAttached();
    await widget.frame.waitForLoadState();
    await guest.ask("Hello");
    await expect(guest.turns).toHaveCount(2);
    expect(await guest.stored()).not.toHaveProperty(["deskhand.widget.signedIn"]);
  });
});
