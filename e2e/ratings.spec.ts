import { violationsOf } from "./support/accessibility.ts";
import { expect, test } from "./support/fixtures.ts";

test.use({ viewport: { width: 380, height: 700 } });

test("a rating and its comment survive a reload, without the card number", async ({
  chat,
  page,
}) => {
  await chat.ask("How do returns work?");
  const announced = await chat.announcement.textContent();
  for (const key of ["Shift+Tab", "Space", "Tab", "Enter"]) await page.keyboard.press(key);
  await expect(page.getByLabel("What could be better?")).toBeFocused();
  await page.keyboard.type("Refund <b>4111 1111 1111 1111</b>");
  expect(await violationsOf(page)).toEqual([]);
  for (const key of ["Tab", "Enter"]) await page.keyboard.press(key);
  await expect(chat.button("Edit comment")).toBeFocused();
  expect(await chat.announcement.textContent()).toBe(announced);

  await page.reload();
  await expect(chat.button("Not helpful")).toHaveAttribute("aria-pressed", "true");
  await expect(chat.turn).toContainText("Refund <b>card number hidden</b>");
  expect(await violationsOf(page)).toEqual([]);
});

test.describe("on a touch screen", () => {
  test.use({ isMobile: true, hasTouch: true });

  test("a rating can be changed and taken back", async ({ chat, page }) => {
    await chat.ask("How do returns work?");
    await chat.ask("Got any tents?");
    const takenBack = page.waitForResponse((reply) => reply.request().method() === "DELETE");
    await chat.button("Not helpful").first().tap();
    await chat.button("Helpful").first().tap();
    await chat.button("Helpful").last().tap();
    await chat.button("Helpful").last().tap();
    await takenBack;

    await page.reload();
    await expect(chat.button("Helpful").first()).toHaveAttribute("aria-pressed", "true");
    await expect(page.getByRole("button", { pressed: true })).toHaveCount(1);
  });
});
