import type { Locator } from "@playwright/test";
import { expect, test } from "./support/fixtures.ts";
import { longReply } from "./support/scriptedModel.ts";

const distanceToBottom = (scroller: Locator) =>
  scroller.evaluate(
    ({ scrollHeight, scrollTop, clientHeight }) => scrollHeight - scrollTop - clientHeight,
  );

test(
  "the page follows an answer only for a reader at the bottom",
  { tag: "@model" },
  async ({ chat, model }) => {
    await model.script(longReply);
    await chat.send("Got any tents?");
    await expect(chat.answer.getByRole("paragraph")).toHaveCount(30);
    await expect.poll(() => distanceToBottom(chat.transcript)).toBeLessThan(2);

    await chat.transcript.evaluate((scroller) => scroller.scrollTo({ top: 0 }));
    await expect(chat.button("Jump to latest")).toBeVisible();
    await model.release();
    await chat.untilAnswered();
    await expect(chat.turn.getByText("Got any tents?")).toBeInViewport();

    await chat.button("Jump to latest").click();
    await expect.poll(() => distanceToBottom(chat.transcript)).toBeLessThan(2);
    await expect(chat.button("Jump to latest")).toBeHidden();
  },
);

test("a long thread opens at its end, and shows its start without moving", async ({
  chat,
  page,
}) => {
  await chat.ask("Got any tents?");
  const { token, threadId } = await chat.stored();
  for (let count = 1; count < 45; count++) {
    await page.request.post("/api/chat", {
      headers: { Authorization: `Bearer ${token}` },
      data: { message: "How do returns work?", thread_id: threadId },
    });
  }
  await page.reload();
  await expect(chat.turns).toHaveCount(10);
  await expect(chat.turn).toBeInViewport();

  for (const added of [20, 15]) {
    await chat.button("Show earlier messages").focus();
    const before = await chat.turns.first().locator(".question").boundingBox();
    await page.keyboard.press("Enter");
    await expect(chat.turns.nth(added)).toBeFocused();
    const after = await chat.turns.nth(added).locator(".question").boundingBox();
    expect(after?.y).toBeCloseTo(before?.y ?? NaN, -1);
  }
  await expect(chat.button("Show earlier messages")).toBeHidden();

  // Turns that are out of view are skipped, and must still take their true height.
  const height = () => chat.transcript.evaluate(({ scrollHeight }) => scrollHeight);
  const whileSkipped = await height();
  await chat.turns.evaluateAll((turns) =>
    turns.forEach(({ style }) => (style.contentVisibility = "visible")),
  );
  expect(await height()).toBeCloseTo(whileSkipped, -1);
});
