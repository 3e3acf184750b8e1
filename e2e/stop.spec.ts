import { expect, test } from "./support/fixtures.ts";
import { heldReply, OPENING, WHOLE_ANSWER } from "./support/scriptedModel.ts";

test(
  "Stop ends the answer and the model, and the chat goes on",
  { tag: "@model" },
  async ({ chat, model }) => {
    await model.script(heldReply, { text: WHOLE_ANSWER });
    await chat.send("Got any tents?");
    await expect(chat.answer).toHaveText(OPENING);

    await chat.button("Stop").click();
    await expect(chat.turn).toContainText("You stopped this reply.");
    await expect(chat.answer).toHaveText(OPENING);
    await expect.poll(async () => (await model.state()).hang_ups).toEqual([0]);

    await chat.ask("Which tents do you have?");
    await expect(chat.answer).toHaveText(WHOLE_ANSWER);
    expect((await chat.log()).endings).toEqual(["cancelled", "finished"]);
  },
);
