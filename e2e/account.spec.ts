import { ChatPage } from "./support/chatPage.ts";
import { expect, test } from "./support/fixtures.ts";

test("a guest's chat carries over on signing in", async ({ chat, page }) => {
  await chat.ask("How is ORD-1002 coming along?");
  await chat.signInAsJohn();
  await chat.ask("How is ORD-1002 coming along?");

  await page.reload();
  await expect(page.getByRole("region", { name: "Account" })).toContainText("Signed in as John");
  await expect(chat.turns).toHaveCount(2);
  await expect(chat.turn.getByRole("group", { name: "Order ORD-1002" })).toBeVisible();
});

test("signing out revokes the token and clears every tab", async ({ chat, context, request }) => {
  await chat.signInAsJohn();
  await chat.ask("How is ORD-1002 coming along?");
  const headers = { Authorization: `Bearer ${(await chat.stored()).token}` };
  const otherTab = new ChatPage(await context.newPage());
  await otherTab.open();
  await expect(otherTab.turns).toHaveCount(1);

  await otherTab.button("Sign out").click();
  for (const tab of [otherTab, chat]) {
    await expect(tab.button("Sign in as John")).toBeVisible();
    await expect(tab.turns).toHaveCount(0);
  }
  expect(await context.storageState()).toEqual({ cookies: [], origins: [] });
  await expect
    .poll(async () => (await request.get("/api/threads", { headers })).status())
    .toBe(401);
});

test("a visitor whose token has gone carries on as a new guest", async ({
  chat,
  page,
  request,
}) => {
  await chat.ask("Got any tents?");
  const headers = { Authorization: `Bearer ${(await chat.stored()).token}` };
  await request.delete("/api/visitors/me", { headers });

  await page.reload();
  await expect(page.getByRole("status")).toContainText("no longer available");
  await chat.ask("How do returns work?");
  await expect(chat.answer).toContainText("60 days");
});
