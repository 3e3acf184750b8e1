import type { APIRequestContext } from "@playwright/test";
import { looks, violationsOf } from "./support/accessibility.ts";
import type { ChatPage } from "./support/chatPage.ts";
import { joinAsStaff } from "./support/handoffs.ts";
import { heldReply, OPENING } from "./support/scriptedModel.ts";
import { expect, test } from "./support/widget.ts";

const cardOf = ({ page }: ChatPage) => page.getByRole("region", { name: /request for a person/ });

async function staffFor(chat: ChatPage, request: APIRequestContext) {
  return joinAsStaff(request, new URL(chat.page.url()).origin, (await chat.stored()).threadId);
}

for (const [name, look] of Object.entries(looks)) {
  test.describe(name, () => {
    test.use(look);

    test("one tap brings a person, who is plainly not the AI", async ({ chat, page, request }) => {
      await chat.button("Talk to a person").click();
      await expect(cardOf(chat)).toContainText("I've asked a person from our team to join.");
      await expect(chat.announcement).toContainText("I've asked a person");
      await expect(chat.button("Talk to a person")).toBeHidden();
      expect(await violationsOf(page)).toEqual([]);

      const dana = await staffFor(chat, request);
      await dana.do("note", { text: "A private remark" });
      await dana.say("Hello! What **size** are you? <b>hi</b>");
      await expect(chat.turn.locator(".person-message")).toContainText("Dana · Support team");
      await expect(chat.announcement).toHaveText(
        /Dana said: Hello! What size are you\? <b>hi<\/b>$/,
      );
      await expect(page.getByRole("banner")).toContainText("Dana, support team");
      await expect(page.getByText(/AI assistant/)).toBeHidden();
      await expect(cardOf(chat)).toBeHidden();

      await chat.ask("Got any tents?");
      await dana.say("Two of them.");
      await expect(chat.turn).toContainText("Two of them.");
      await expect(chat.button("Helpful")).toBeHidden();
      expect(await violationsOf(page)).toEqual([]);

      await dana.do("hand-back");
      await expect(chat.announcement).toHaveText("You're chatting with the AI assistant again.");
      await chat.ask("Got any tents?");
      await expect(chat.answer).toContainText("Alpine");
      await page.reload();
      await expect(chat.transcript.getByText(/I've asked a person/)).toHaveCount(1);
      await expect(chat.transcript).not.toContainText("private");
    });
  });
}

test("a waiting shopper can keep typing, or withdraw by keyboard", async ({ chat, page }) => {
  await chat.ask("Can I speak to a person?");
  await chat.ask("Got any tents?");
  await expect(chat.answer).toContainText("Alpine");
  await expect(cardOf(chat)).toBeInViewport();
  await chat.button("Cancel request").press("Enter");
  await expect(chat.turn).toContainText("You've cancelled your request");
  await expect(chat.transcript).toBeFocused();
  await expect(page.getByRole("banner")).toContainText("AI assistant");
  await expect(chat.button("Talk to a person")).toBeVisible();
});

test("a message on its way to staff is not worked on", async ({ chat, page, request }) => {
  await chat.ask("Hello");
  await (await staffFor(chat, request)).do("claim");
  await expect(chat.turn).toContainText("Dana from our team has joined");
  await page.route("**/api/agent", () => undefined);
  await chat.send("Are you there?");
  await expect(page.getByRole("img", { name: "Working on it…" })).toBeHidden();
  await expect(chat.announcement).toHaveText("");
});

test("a takeover mid-answer is not blamed on the shopper @model", async ({
  chat,
  model,
  request,
}) => {
  await model.script(heldReply);
  await chat.send("Got any tents?");
  await expect(chat.answer).toContainText(OPENING);
  await (await staffFor(chat, request)).say("Let me take this one.");
  await expect(chat.turn).toContainText("Let me take this one.");
  await expect(chat.turn).not.toContainText("You stopped");
  await expect(chat.button("Helpful")).toBeHidden();
});

test("the tap does not wait for an answer to end @model", async ({ chat, model }) => {
  await model.script(heldReply);
  await chat.send("Got any tents?");
  await expect(chat.answer).toContainText(OPENING);
  await chat.button("Talk to a person").click();
  await expect(cardOf(chat)).toBeVisible();
});

test("a closed widget counts a person's reply", async ({ widget, request, shopUrl }) => {
  await widget.visit();
  await widget.open();
  await widget.chat.getByRole("button", { name: "Talk to a person" }).click();
  await expect(widget.chat.getByRole("heading", { name: "Waiting for a person" })).toBeVisible();
  await widget.close();
  await (await joinAsStaff(request, shopUrl, await widget.storedValue("thread"))).say("Hello!");
  await expect(widget.badge).toHaveText("1");
  await widget.open();
  await expect(widget.answer).toHaveText("Hello!");
});
