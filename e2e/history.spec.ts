import { expect, test } from "./support/fixtures.ts";

test("looking around creates no visitor and stores nothing", async ({ chat, context, page }) => {
  const methods = new Set<string>();
  page.on("request", (request) => methods.add(request.method()));
  await page.reload();
  await chat.button("Earlier chats").click();
  await expect(chat.dialog).toContainText("No chats yet.");
  expect([...methods]).toEqual(["GET"]);
  expect(await context.storageState()).toEqual({ cookies: [], origins: [] });
});

test("a new chat starts empty, and an earlier one can be continued", async ({ chat }) => {
  await chat.ask("Can I get the Alpine Explorer Tent right now?");
  await chat.button("New chat").click();
  await expect(chat.turns).toHaveCount(0);
  await chat.ask("How do returns work?");

  await chat.button("Earlier chats").click();
  const chats = chat.dialog.getByRole("listitem");
  await expect(chats).toContainText(["How do returns work?", "Can I get the Alpine"]);
  await chats.last().click();
  await expect(chat.answer).toContainText("$349.99");
  await expect(chat.input).toBeFocused();

  await chat.ask("Is it in stock?");
  await expect(chat.answer).toContainText("Alpine Explorer Tent");
  expect((await chat.log()).endings).toEqual(["finished", "finished"]);
});
