import { expect, test } from "./support/fixtures.ts";
import { inventedPriceReply } from "./support/scriptedModel.ts";

test.describe("answers from the records", { tag: "@model" }, () => {
  test("a reply with an invented price is withdrawn and restated", async ({ chat, model }) => {
    await model.script(inventedPriceReply);
    await chat.send("How much is the Alpine Explorer Tent?");
    await expect(chat.answer).toHaveText("Good choice.");
    await model.release();

    await chat.untilAnswered();
    await expect(chat.answer).toContainText("$349.99");
    await expect(chat.turn).not.toContainText("Good choice.");
    await expect(chat.turn.getByRole("note")).toBeVisible();
    const log = await chat.log();
    expect(log.verdicts).toContain("output blocked");
    expect(JSON.stringify(log.events)).not.toContain("$12.00");
  });

  test("a failing model still gives the shopper an answer", async ({ chat, model }) => {
    await model.script({ status: 401 });
    await chat.ask("How do returns work?");
    await expect(chat.answer).toContainText("60 days");
    const log = await chat.log();
    expect(log.steps).toContain("answer_from_records");
    expect(JSON.stringify(log.events)).not.toContain("Scripted failure");
  });
});
