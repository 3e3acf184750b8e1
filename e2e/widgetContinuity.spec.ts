import { joinAsStaff } from "./support/handoffs.ts";
import { heldReply, OPENING, WHOLE_ANSWER } from "./support/scriptedModel.ts";
import { expect, test, type Widget } from "./support/widget.ts";

const setHidden = (widget: Widget, isHidden: boolean) =>
  widget.frame.evaluate((value) => {
    Object.defineProperty(document, "hidden", { value, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
  }, isHidden);

test.describe("in the middle of an answer", { tag: "@model" }, () => {
  test.beforeEach(async ({ widget, model }) => {
    await model.script(heldReply);
    await widget.visit();
    await widget.open();
    await widget.send("Got any tents?");
    await expect(widget.answer).toHaveText(OPENING);
  });

  test("the next page and a second tab carry on with it", async ({ widget, model, page }) => {
    await widget.visit("/next");
    await expect(widget.answer).toHaveText(OPENING);
    await expect(page.locator("body")).toBeFocused();
    const otherTab = await widget.inNewTab();
    await otherTab.open();
    await expect(otherTab.answer).toHaveText(OPENING);

    await model.release();
    for (const tab of [widget, otherTab]) await expect(tab.answer).toHaveText(WHOLE_ANSWER);
    expect((await model.state()).requests).toHaveLength(1);
  });

  test("closing leaves a badge on every page, until one is opened", async ({ widget, model }) => {
    await widget.close();
    await model.release();
    await expect(widget.badge).toHaveText("1");
    await expect(widget.launcher).toHaveAccessibleName("Chat with OutdoorGear. Unread: 1");
    await widget.visit("/next");
    await expect(widget.badge).toHaveText("1");

    const otherTab = await widget.inNewTab();
    await expect(otherTab.badge).toHaveText("1");
    await otherTab.open();
    for (const tab of [widget, otherTab]) await expect(tab.badge).toBeHidden();
  });
});

test("a tab that was there first joins the chat", async ({ widget }) => {
  await widget.visit();
  const otherTab = await widget.inNewTab();
  await otherTab.open();
  await otherTab.ask("Got any tents?");
  await widget.open();
  await expect(widget.turns).toHaveCount(1);

  await otherTab.chat.getByRole("button", { name: "New chat" }).click();
  await otherTab.ask("How do returns work?");
  await expect(widget.answer).toContainText("60 days");
  await expect(widget.turns).toHaveCount(1);
});

test("a tab that slept catches up, and counts what it missed", async ({ widget, request }) => {
  await widget.visit();
  await widget.open();
  await widget.ask("Got any tents?");
  await setHidden(widget, true);
  await widget.close();

  const headers = { Authorization: `Bearer ${await widget.storedValue("token")}` };
  const threadId = await widget.storedValue("thread");
  for (const message of ["Any boots?", "How do returns work?"])
    await request.post("/api/chat", { headers, data: { message, thread_id: threadId } });
  await expect(widget.badge).toBeHidden();

  await setHidden(widget, false);
  await expect(widget.badge).toHaveText("2");
  await widget.open();
  await expect(widget.answer).toContainText("60 days");
});

test("a chat that has gone quiet is loaded only by a click", async ({ widget, page }) => {
  await widget.visit();
  await widget.open();
  await widget.ask("Got any tents?");
  await widget.close();
  await widget.visit("/soon");
  await expect(page.locator("iframe")).toHaveCount(1);

  await page.clock.setSystemTime(Date.now() + 25 * 3600_000);
  await widget.visit("/tomorrow");
  await expect(page.locator("iframe")).toHaveCount(0);
  await widget.open();
  await expect(widget.turns).toHaveCount(1);
});

test("a person's replies are counted days later, and nothing else of theirs", async ({
  widget,
  page,
  request,
  shopUrl,
}) => {
  await widget.visit();
  await widget.open();
  await widget.ask("I want to talk to a human");
  await widget.close();
  const dana = await joinAsStaff(request, shopUrl, await widget.storedValue("thread"));
  await page.goto("about:blank");
  await dana.do("claim");
  await dana.do("note", { text: "Private" });
  await dana.say("Sorry for the wait.");
  await dana.say("How can I help?");

  await page.clock.setSystemTime(Date.now() + 3 * 24 * 3600_000);
  await widget.visit("/later");
  await expect(widget.badge).toHaveText("2");
  await widget.open();
  await expect(widget.answer.last()).toHaveText("How can I help?");
  await expect(widget.badge).toBeHidden();
});
