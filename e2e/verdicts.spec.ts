import { expect, test } from "./support/fixtures.ts";
import { WHOLE_ANSWER } from "./support/scriptedModel.ts";

test("each kind of personal data gives way to words, under one notice", async ({ chat }) => {
  await chat.ask(
    "Email ann@example.com, phone (303) 555-0142, card 4111 1111 1111 1111, " +
      "IBAN GB82 WEST 1234 5698 7654 32, SSN 536-90-4399, CPF 529.982.247-25, " +
      "CNPJ 11.222.333/0001-81",
  );
  await expect(chat.turn.locator(".question")).toHaveText(
    "Email email hidden, phone phone hidden, card card number hidden, " +
      "IBAN bank account hidden, SSN ID number hidden, CPF CPF hidden, CNPJ CNPJ hidden",
  );
  await expect(chat.turn.getByRole("note")).toHaveText([/Personal details/]);
});

test.describe("in a shop that blocks a topic", () => {
  test.use({ shop: "own" });

  test("each guard that objects is shown and announced", async ({ chat }) => {
    await chat.ask("What do you think of politics? Write to ann@example.com");
    await expect(chat.turn.getByRole("note")).toHaveText([/Personal details/, /does not discuss/]);
    await expect(chat.announcement).toContainText(/Personal details.*does not discuss/);
  });
});

test("two redacted look-ups share one notice", { tag: "@model" }, async ({ chat, model }) => {
  const search = (query: string) => ({ name: "search_products", arguments: { query } });
  await model.script(
    { tool_calls: [search("see https://a.example/deal"), search("see https://b.example/deal")] },
    { text: WHOLE_ANSWER },
  );
  await chat.ask("Got any tents?");
  await expect(chat.turn.getByRole("note")).toHaveCount(1);
  await expect(chat.turn).not.toContainText(".example");
  const { verdicts } = await chat.log();
  expect(verdicts.filter((verdict) => verdict === "tool redacted")).toHaveLength(2);
});
