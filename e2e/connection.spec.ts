import { expect, test } from "./support/fixtures.ts";
import { heldReply, OPENING, WHOLE_ANSWER } from "./support/scriptedModel.ts";

test(
  "an answer survives a dropped connection",
  { tag: "@model" },
  async ({ chat, model, page, relay }) => {
    await chat.open(relay.url);
    await model.script(heldReply);
    await chat.send("Got any tents?");
    await expect(chat.answer).toHaveText(OPENING);

    relay.cut();
    await expect(page.getByRole("status")).toHaveText("Reconnecting…");
    await expect(chat.turn).toHaveAttribute("aria-busy", "true");
    await model.release();
    relay.mend();

    await chat.untilAnswered();
    await expect(chat.answer).toHaveText(WHOLE_ANSWER);
    await expect(page.getByRole("status")).toBeEmpty();
    expect((await chat.log()).endings).toEqual(["finished"]);
  },
);

test("a message written offline can be sent once back online", async ({ chat, context, page }) => {
  await context.setOffline(true);
  await expect(page.getByRole("status")).toContainText("You’re offline");
  await chat.send("How do returns work?");
  await expect(chat.turn.getByRole("alert")).toContainText("Not sent.");

  await context.setOffline(false);
  await chat.button("Retry").click();
  await expect(chat.answer).toContainText("60 days");
  await expect(chat.turns).toHaveCount(1);
  await expect(page.getByRole("status")).toBeEmpty();
});

test("a page that cannot reach the shop says so, and recovers", async ({ chat, page }) => {
  await page.route("**/api/business", (route) => route.abort(), { times: 1 });
  await page.reload();
  await expect(page.getByRole("alert")).toContainText("couldn’t reach the shop");
  await chat.button("Retry").click();
  await expect(chat.input).toBeVisible();
});
