import { ChatPage } from "./support/chatPage.ts";
import { expect, test } from "./support/fixtures.ts";
import { heldReply, OPENING, WHOLE_ANSWER } from "./support/scriptedModel.ts";

test(
  "a reload mid-answer loses and doubles nothing",
  { tag: "@model" },
  async ({ chat, model, page }) => {
    await model.script(heldReply);
    await chat.send("Got any tents?");
    await expect(chat.answer).toHaveText(OPENING);

    await page.reload();
    await expect(chat.answer).toHaveText(OPENING);
    await expect(chat.button("Stop")).toBeVisible();
    await model.release();

    await chat.untilAnswered();
    await expect(chat.answer).toHaveText(WHOLE_ANSWER);
    await expect(chat.turns).toHaveCount(1);
    const log = await chat.log();
    expect([log.text, log.endings]).toEqual([WHOLE_ANSWER, ["finished"]]);
    expect((await model.state()).requests).toHaveLength(1);
  },
);

test("a reload restores cards, sources and notices, silently", async ({ chat, page }) => {
  await chat.ask("Got any tents?");
  await chat.ask("Please look up ORD-1001, placed under john@example.com");
  const before = await chat.transcript.innerText();

  await page.reload();
  await expect(chat.transcript).toHaveText(before, { useInnerText: true });
  await expect(chat.announcement).toBeEmpty();
});

test("two tabs show the same chat", async ({ chat, context }) => {
  await chat.ask("Got any tents?");
  const otherTab = new ChatPage(await context.newPage());
  await otherTab.open();
  await expect(otherTab.turns).toHaveCount(1);

  await otherTab.ask("How do returns work?");
  await chat.page.bringToFront();
  await expect(chat.answer).toContainText("60 days");
  await expect(chat.turns).toHaveCount(2);
});
