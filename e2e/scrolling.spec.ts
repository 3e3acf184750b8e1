import type { Locator } from "@playwright/test";
import { expect, test } from "./support/fixtures.ts";

const paragraphs = "A good tent is the heart of any trip.\n\n".repeat(30);
const longReply = { text: [paragraphs, `${paragraphs}Happy camping.`], hold_after: 1 };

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
  for (let count = 1; count <= 12; count++) await chat.ask(`Hello ${"!".repeat(count)}`);
  await page.reload();
  await expect(chat.turns).toHaveCount(10);
  await expect(chat.turn).toBeInViewport();

  const oldest = chat.turns.filter({ has: page.getByText("Hello !!!", { exact: true }) });
  await chat.button("Show earlier messages").focus();
  const before = await oldest.boundingBox();
  await page.keyboard.press("Enter");
  await expect(chat.turns).toHaveCount(12);
  await expect(oldest).toBeFocused();
  expect((await oldest.boundingBox())?.y).toBeCloseTo(before?.y ?? NaN, -1);
  await expect(chat.button("Show earlier messages")).toBeHidden();
});
