import { expect, test } from "./support/fixtures.ts";

test("the inspector shows the live events, state and verdicts", async ({ chat, page }) => {
  await chat.button("Inspector").click();
  await chat.ask("Got any tents?");

  const inspector = page.getByRole("complementary", { name: "Inspector" });
  const rows = inspector.getByRole("list", { name: "AG-UI events" }).getByRole("listitem");
  const log = await chat.log();
  await expect(rows).toHaveText(
    log.logged.map(({ id, event }) => new RegExp(`^${id}${event.type}`)),
  );
  await expect(inspector.getByRole("definition")).toContainText(['"bot"', '"products"']);
  await expect(inspector.getByRole("list", { name: "Guardrails" })).toContainText("passed");

  const toolCall = rows.filter({ hasText: "TOOL_CALL_START" });
  await toolCall.click();
  await expect(toolCall).toContainText('"toolCallName": "search_products"');

  await chat.button("Close").click();
  await expect(inspector).toBeHidden();
  await expect(chat.button("Inspector")).toBeFocused();
});

test.describe("on a real shop", () => {
  test.use({ shop: "own" });

  test("the inspector is offered only when the address asks for it", async ({ chat }) => {
    await expect(chat.button("Inspector")).toBeHidden();
    await chat.open("/?inspect");
    await expect(chat.button("Inspector")).toBeVisible();
  });
});
