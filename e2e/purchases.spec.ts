import { looks, violationsOf } from "./support/accessibility.ts";
import { askForPerson, InboxPage } from "./support/inboxPage.ts";
import { overflowOf } from "./support/layout.ts";
import { expect, test } from "./support/staff.ts";
import { test as widgetTest } from "./support/widget.ts";

const QUESTION = "Count my orders since January";
const TITLE = "From your order history";

/** In the first half of January, "since January" reaches back to the one before. */
function yearTaken(): number {
  const today = new Date(new Date().toLocaleDateString("en-US", { timeZone: "America/New_York" }));
  return today.getFullYear() - Number(today.getMonth() === 0 && today.getDate() <= 15);
}

for (const [name, look] of Object.entries(looks)) {
  test.describe(name, { tag: "@both" }, () => {
    test.use(look);

    test("a customer's orders are counted and listed", async ({ chat, engine, model, page }) => {
      if (engine === "model") await model.script({ text: "Here are your orders." });
      await chat.signInAsJohn();
      await chat.ask("Show my orders since 2000");
      const rows = chat.turn.getByRole("group", { name: TITLE }).locator("tbody tr");
      await expect(rows).toHaveText([/ORD-1002.*\$233\.97/, /ORD-1001/, /ORD-1003/]);
      const days = await rows.locator("td:nth-child(2)").allTextContents();
      const year = yearTaken();
      const count = days.filter((day) => Number(day.slice(-4)) >= year).length;
      const answer = `You have ${count} orders since January 1, ${year}.`;

      if (engine === "model") await model.script({ text: answer });
      await chat.ask(QUESTION);
      await expect(chat.answer).toContainText(answer);
      await expect(rows).toHaveCount(count);
      const log = await chat.log();
      expect(log.steps).not.toContain("answer_from_records");
      expect(log.conversation.state).toMatchObject({ specialist: "purchases" });
      expect(await violationsOf(page)).toEqual([]);
    });
  });
}

test("staff see the table that the shopper saw", async ({ chat, staff }) => {
  const inbox = new InboxPage(await staff("inbox"));
  await chat.signInAsJohn();
  await chat.ask("How much have I spent on clothing?");
  await inbox.row(await askForPerson(chat)).click();
  await expect(inbox.transcript.getByRole("group", { name: TITLE })).toContainText("$149.99");
});

widgetTest("the table fits the widget's panel", async ({ widget, jwtOf }) => {
  await widget.visit();
  await widget.call("identify", await jwtOf("C001"));
  await widget.open();
  await widget.ask("Count my orders");
  const table = widget.chat.getByRole("group", { name: TITLE });
  await expect(table).toContainText("ORD-1003");
  expect(await overflowOf(table)).toBe(0);
});

test("a guest is asked to sign in", { tag: "@both" }, async ({ chat }) => {
  await chat.ask(QUESTION);
  await expect(chat.answer).toContainText("sign in");
  await expect(chat.turn.getByRole("table")).toBeHidden();
});
