import { randomUUID } from "node:crypto";
import { looks, violationsOf } from "./support/accessibility.ts";
import { askForPerson, InboxPage } from "./support/inboxPage.ts";
import { expect, test } from "./support/staff.ts";
import { FROM_THE_CONSOLE } from "./support/team.ts";

const unique = () => String(parseInt(randomUUID().slice(0, 6), 16));

test("a shopper and two members, from the request to its resolution", async ({ chat, staff }) => {
  test.slow();
  const dana = new InboxPage(await staff("inbox", { name: "Dana" }));
  const sam = new InboxPage(await staff("inbox", { name: "Sam" }));
  await chat.signInAsJohn();
  await chat.ask("Where is ORD-1001?");
  const thread = await askForPerson(chat);
  for (const member of [dana, sam]) {
    await member.row(thread).click();
    await expect(member.transcript.getByRole("group", { name: "Order ORD-1001" })).toBeVisible();
  }
  await expect(dana.page).toHaveTitle(/^\(\d+\) Inbox/);
  await expect(dana.page.getByRole("region", { name: "Details" })).toContainText("Verified");

  await Promise.all([dana.shortcut("c"), sam.shortcut("c")]);
  await expect(dana.standing).toHaveText(/With (you|Sam)/);
  const danaWon = (await dana.standing.textContent()) === "With you";
  const [winner, loser, name] = danaWon ? [dana, sam, "Dana"] : [sam, dana, "Sam"];
  await expect(loser.alert).toHaveText(`${name} has this chat.`);
  await expect(loser.standing).toHaveText(`With ${name}`);
  await expect(loser.row(thread)).toHaveCount(0);

  await winner.write("r", "Hello John, I am on it.");
  await expect(chat.transcript).toContainText("Hello John, I am on it.");
  await loser.write("n", "He has asked twice before.");
  await expect(winner.transcript.getByRole("note", { name: "Private note" })).toContainText(
    "twice",
  );
  await chat.send("Thanks <b>a lot</b>, call +1 415 555 2671");
  await expect(winner.transcript).toContainText("Thanks <b>a lot</b>, call +14155552671");

  await winner.shortcut("b");
  await winner.page.keyboard.press("Enter");
  await expect(loser.standing).toHaveText("With the assistant");
  await expect(loser.alert).toHaveCount(0);
  await chat.ask("How do returns work?");
  await expect(chat.transcript).toContainText("60 days");

  await loser.write("r", "One more thing from me.");
  await expect(loser.standing).toHaveText("With you");
  await loser.shortcut("e");
  await loser.page.getByLabel("Notes").fill("Settled off the record.");
  await loser.page.keyboard.press("Enter");
  await expect(winner.standing).toHaveText("Resolved");
  await expect(winner.transcript).toContainText("Settled off the record.");
  await winner.list("Closed").click();
  await expect(winner.row(thread)).toBeVisible();

  const received = JSON.stringify(await chat.log());
  expect(received).toContain("One more thing from me.");
  expect(received).not.toMatch(/asked twice|off the record/);
});

test("a stale reply is held back with its draft", async ({ chat, staff }) => {
  const dana = new InboxPage(await staff(`inbox/${await askForPerson(chat)}`));
  await dana.button("Claim").click();
  await expect(dana.standing).toHaveText("With you");
  await dana.reply.fill("I will cancel it.");
  await chat.send("Wait, do not cancel");
  await expect(dana.transcript).toContainText("Wait, do not cancel");
  await dana.reply.press("Enter");
  await expect(dana.alert).toContainText("The shopper has written since.");
  await expect(dana.reply).toHaveValue("I will cancel it.");
  expect(JSON.stringify(await chat.log())).not.toContain("I will cancel it.");
  await dana.button("Send anyway").click();
  await expect(chat.transcript).toContainText("I will cancel it.");
  await expect(dana.alert).toHaveCount(0);
});

test("a warning shows the new message, and holds for one draft", async ({ chat, staff }) => {
  await chat.ask("Got any tents?");
  await chat.ask("How do returns work?");
  const dana = new InboxPage(await staff(`inbox/${await askForPerson(chat)}`));
  await expect(dana.reply).toBeVisible();
  await dana.write("r", "Hello");
  for (const interruption of ["One more thing", "And another"]) {
    await dana.reply.fill("");
    await dana.reply.fill("Here you are.");
    await expect(dana.alert).toHaveCount(0);
    await dana.transcript.evaluate((scroller) => scroller.scrollTo(0, 0));
    await expect(dana.button("Latest")).toBeVisible();
    await chat.send(interruption);
    await dana.reply.press("Enter");
    await expect(dana.alert).toContainText("Enter sends yours anyway.");
    await expect(dana.transcript.getByText(interruption)).toBeInViewport();
  }
  await dana.page.keyboard.press("Enter");
  await expect(chat.transcript).toContainText("Here you are.");
});

test("a message in a member's own chat reaches them on any page", async ({ chat, staff }) => {
  const dana = new InboxPage(await staff(`inbox/${await askForPerson(chat)}`));
  const notified = await dana.turnNotificationsOn();
  await expect(dana.reply).toBeVisible();
  await dana.write("r", "Which order is it?");
  await dana.page.getByRole("link", { name: "Saved replies" }).click();
  await chat.send("The blue one");
  await expect.poll(() => notified).toContain("A guest awaits your reply");
  await dana.page.getByRole("link", { name: "Inbox" }).click();
  await expect(dana.list("Mine").getByRole("img", { name: "Needs a reply" })).toBeVisible();
});

test("an outage is shown, and what was missed arrives after it", async ({ chat, staff, relay }) => {
  const thread = await askForPerson(chat);
  const dana = new InboxPage(await staff("inbox"));
  const sam = new InboxPage(await staff(`inbox/${thread}`, { name: "Sam" }));
  await dana.page.goto(`${relay.url}/console/inbox/${thread}`);
  await dana.reply.fill("Hello from Dana");
  relay.cut();
  await expect(dana.page.getByText("The server cannot be reached.")).toBeVisible();
  await expect(sam.reply).toBeVisible();
  await sam.write("r", "Hello from Sam");
  relay.mend();
  await dana.reply.press("Enter");
  await expect(dana.alert).toContainText("Sam has written since.");
  await expect(dana.transcript.getByText("Hello from Sam")).toHaveCount(1);
  await expect(dana.row(thread)).toHaveCount(0);
  await expect(dana.reply).toHaveValue("Hello from Dana");
  await expect(dana.page.getByText("may be out of date")).toBeHidden();
});

test("a request that came during sleep shows on waking, and is notified", async ({
  chat,
  staff,
}) => {
  const dana = new InboxPage(await staff("inbox"));
  const { page } = dana;
  await page.clock.install();
  // Sleep leaves a connection that says nothing and never closes.
  await page.route("**/inbox/changes", () => undefined, { times: 1 });
  const notified = await dana.turnNotificationsOn();
  await expect(dana.list("Waiting")).toHaveText(/\d/);
  await expect(page.locator(".inbox-rows .skeleton")).toHaveCount(0);

  const thread = await askForPerson(chat);
  await page.clock.setSystemTime(Date.now() + 3_600_000);
  await page.clock.runFor(5000);
  await expect(dana.row(thread)).toBeVisible();
  await expect.poll(() => notified.length).toBeGreaterThan(0);
  expect(notified[0]).toMatch(/ is waiting$/);
});

test("search, drafts, saved replies and a suggestion, by keyboard", async ({ chat, staff }) => {
  const [mark, dana] = [unique(), new InboxPage(await staff("replies"))];
  const { page } = dana;
  await dana.button("New reply").click();
  await page.getByLabel("Title").fill(`hello${mark}`);
  await page.getByLabel("Text").fill("Thanks for waiting.");
  await dana.button("Save").click();
  await chat.ask(`hello ${mark}`);
  const older = (await chat.stored()).threadId;
  await chat.button("New chat").click();
  await chat.ask(`hello ${mark}`);
  await chat.ask("How do returns work?");

  await page.getByRole("link", { name: "Inbox" }).click();
  await expect(dana.list("Waiting")).toBeVisible();
  await page.keyboard.press("/");
  await page.keyboard.type(mark);
  await expect(page.locator(".inbox-row")).toHaveText([new RegExp(mark), new RegExp(mark)]);
  for (const key of ["ArrowDown", "Enter"]) await page.keyboard.press(key);
  await expect(dana.transcript).toContainText("returns");
  await page.keyboard.press("r");
  await page.keyboard.type(`Hi. /hello${mark}`);
  await expect(page.getByRole("option")).toHaveCount(1);
  await page.keyboard.press("Enter");
  await expect(dana.reply).toHaveValue("Hi. Thanks for waiting.");

  for (const key of ["Escape", "j", "Enter"]) await page.keyboard.press(key);
  await expect(page).toHaveURL(new RegExp(older));
  await expect(dana.reply).toHaveValue("");
  await page.goBack();
  await expect(dana.reply).toHaveValue("Hi. Thanks for waiting.");
  await page.keyboard.press("s");
  const suggestion = page.getByRole("group", { name: "Suggested reply" });
  await expect(suggestion.getByRole("group", { name: "Sources" })).toContainText("Return");
  await page.keyboard.press("Enter");
  await page.reload();
  await expect(dana.reply).toHaveValue(/^Hi\. Thanks for waiting\.\s.*60 days/s);
});

test("turning a request down reaches the shopper's card", async ({ chat, staff }) => {
  const street = `${unique().slice(0, 4)} Elm Street, Springfield, IL 62704`;
  const dana = new InboxPage(await staff("requests"));
  await chat.signInAsJohn();
  await chat.ask(`Change the address of ORD-1002 to ${street}`);
  await chat.button("Request address change").click();
  const request = dana.page.getByRole("listitem").filter({ hasText: street });
  await request.getByRole("button", { name: "Turn down" }).click();
  await dana.page.getByLabel("Reason").fill("It has left the warehouse.");
  await dana.page.getByRole("dialog").getByRole("button", { name: "Turn down" }).click();
  await expect(request).toHaveCount(0);
  await expect(chat.action).toContainText("Turned down");
  await expect(chat.action).toContainText("It has left the warehouse.");
});

for (const [name, look] of Object.entries(looks)) {
  test.describe(name, () => {
    test.use(look);

    test("the inbox is accessible", async ({ chat, staff }) => {
      test.slow();
      await chat.signInAsJohn();
      await chat.ask("Got any tents?");
      await chat.ask("Cancel ORD-1002");
      await chat.ask("How do returns work?");
      const thread = await askForPerson(chat);
      const dana = new InboxPage(await staff("inbox"));
      const { page } = dana;
      const data = { title: unique(), text: "Thanks for waiting." };
      await page.request.post("/api/console/saved-replies", { data, headers: FROM_THE_CONSOLE });
      const expectClean = async (shown: string) => {
        await expect(page.locator(shown).last()).toBeVisible();
        expect(await violationsOf(page)).toEqual([]);
      };

      await expectClean(".inbox-row");
      await dana.row(thread).click();
      await expect(dana.reply).toBeVisible();
      await dana.write("r", "Hello");
      await dana.write("n", "A note");
      await dana.shortcut("s");
      await expectClean(".suggestion");
      await dana.note.fill("/");
      await expectClean(".slash-menu li");
      await dana.note.fill("");
      for (const key of ["e", "?"]) {
        await dana.shortcut(key);
        await expectClean("dialog");
      }
      await page.goto("/console/requests");
      await expectClean(".order-request, .empty-state");
      await page.goto("/console/replies");
      await expectClean("table");
    });
  });
}
