import { expect, test } from "./support/fixtures.ts";

test("a whole visit works by keyboard", async ({ chat, page: { keyboard } }) => {
  await expect(chat.input).toBeFocused();
  await keyboard.press("Shift+Tab");
  const suggestion = chat.transcript.getByRole("button").last();
  await expect(suggestion).toBeFocused();
  const question = await suggestion.innerText();
  await keyboard.press("Enter");
  await expect(chat.turn).toContainText(question);
  await chat.untilAnswered();

  await keyboard.type("How do returns work?");
  await keyboard.press("Enter");
  await expect(chat.button("Return Policy")).toBeInViewport();
  await chat.untilAnswered();
  for (const name of ["Not helpful", "Helpful", "Return Policy"]) {
    await keyboard.press("Shift+Tab");
    await expect(chat.button(name).last()).toBeFocused();
  }
  await keyboard.press("Enter");
  await expect(chat.dialog).toContainText("60 days");
  await keyboard.press("Escape");
  await expect(chat.dialog).toBeHidden();
  await expect(chat.button("Return Policy")).toBeFocused();
});

test("Enter sends only a finished message that fits", async ({ chat, page }) => {
  await chat.input.press("Enter");
  await chat.input.fill("Hello");
  await chat.input.press("Shift+Enter");
  await chat.input.dispatchEvent("keydown", { key: "Enter", isComposing: true });
  await expect(chat.input).toHaveValue("Hello\n");

  await chat.input.fill("a".repeat(20_001));
  await chat.input.press("Enter");
  await expect(page.getByRole("alert")).toContainText("too long");
  await expect(chat.button("Send")).toBeDisabled();
  await expect(chat.turns).toHaveCount(0);
});

test("the Enter that confirms text in an input method does not send it", async ({ chat, page }) => {
  const devtools = await page.context().newCDPSession(page);
  await devtools.send("Input.imeSetComposition", {
    text: "てんと",
    selectionStart: 3,
    selectionEnd: 3,
  });
  await devtools.send("Input.dispatchKeyEvent", { type: "rawKeyDown", key: "Enter" });
  await devtools.send("Input.insertText", { text: "テント" });
  await expect(chat.input).toHaveValue("テント");
  await expect(chat.turns).toHaveCount(0);

  await page.keyboard.press("Enter");
  await expect(chat.turn).toContainText("テント");
});

test("what a shopper types stays text", async ({ chat }) => {
  const markup = "<b>tents</b> **now** ![x](/x.png)";
  await chat.ask(markup);
  await expect(chat.turn.getByText(markup, { exact: true })).toBeVisible();
});
