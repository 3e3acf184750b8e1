import { expect, test } from "./support/fixtures.ts";
import { cutOffReply, OPENING } from "./support/scriptedModel.ts";

test(
  "a cut-off reply is marked, and Retry asks again",
  { tag: "@model" },
  async ({ chat, model }) => {
    await model.script(cutOffReply, { text: "Order ORD-1001 has shipped." });
    await chat.send("Please look up ORD-1001, placed under john@example.com");
    await expect(chat.answer).toHaveText(OPENING);
    await model.release();
    await expect(chat.turn).toContainText("This reply is incomplete.");

    await chat.button("Retry").click();
    await expect(chat.answer).toHaveText("Order ORD-1001 has shipped.");
    await expect(chat.turn.getByRole("group", { name: "Order ORD-1001" })).toContainText("Shipped");
    await expect(chat.turns.first()).toContainText("This reply is incomplete.");
    await expect(chat.button("Retry")).toBeHidden();
    await chat.untilAnswered();
    const log = await chat.log();
    expect(log.endings).toEqual(["failed", "finished"]);
    expect(log.ofType("RUN_ERROR")).toMatchObject([{ code: "reply_cut_off" }]);
  },
);
