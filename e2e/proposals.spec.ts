import { expect, test } from "./support/fixtures.ts";

// Nothing is approved here, since other tests share the demo's orders.
test(
  "the demo offers to cancel John's order",
  { tag: "@both" },
  async ({ chat, model, engine }) => {
    const cancel = { name: "cancel_order", arguments: { order_id: "ORD-1002" } };
    if (engine === "model") await model.script({ tool_calls: [cancel] });
    await chat.signInAsJohn();
    await chat.ask("Cancel ORD-1002");
    await expect(chat.action).toContainText("Cancel order ORD-1002");
    await chat.button("No, thanks").click();
    await expect(chat.action).toContainText("your order is unchanged");
  },
);

test("a guest is offered no change", async ({ chat }) => {
  await chat.ask("Cancel ORD-1002, placed under john@example.com");
  await expect(chat.answer).toContainText("sign in");
  await expect(chat.action).toBeHidden();
});
