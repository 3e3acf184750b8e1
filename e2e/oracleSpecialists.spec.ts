import { expect, fromSetup } from "./support/fixtures.ts";
import { onFirstText, test as base } from "./support/oracleFixtures.ts";
import { withScriptedModel } from "./support/servers.ts";
import { withShop } from "./support/shops.ts";

const test = base.extend<object, { workshopUrl: string }>({
  workshopUrl: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads dependencies from this pattern.
    async ({}, use) => {
      const environment = withScriptedModel(fromSetup("E2E_SCRIPTED_MODEL_URL"));
      await withShop({ copyOf: "e2e/workshop", environment }, ({ url }) => use(url));
    },
    { scope: "worker", timeout: 120_000 },
  ],

  shopUrl: ({ workshopUrl }, use) => use(workshopUrl),
});

const SHARPEN = "When can you sharpen my blade?";
const BOTH = `How many points do I have? ${SHARPEN}`;
const [CLUB, WORKSHOP] = ["Your part: The loyalty club", "Your part: Knife sharpening"];
const calling = (name: string, given = {}) => ({ tool_calls: [{ name, arguments: given }] });

test.describe("with several specialists, the official client agrees", { tag: "@model" }, () => {
  test("on two models that call tools side by side", async ({ model, oracle }) => {
    await model.script(
      { when: CLUB, text: "Let me look.", ...calling("points") },
      { when: WORKSHOP, text: "One moment.", ...calling("slot") },
      { when: CLUB, text: "You are at 5 points." },
      { when: WORKSHOP, text: "Come by on Tuesday." },
    );
    const run = await oracle.ask(BOTH);
    expect(run.ofType("SUBAGENT_STARTED").map(({ name }) => name)).toEqual(["club", "workshop"]);
    expect(run.tools.toSorted()).toEqual(["points", "points", "slot", "slot"]);
    expect(run.text).toContain("You are at 5 points.\n\nCome by on Tuesday.");
  });

  test("on withdrawn text while the other is at work", async ({ model, oracle }) => {
    await model.script(
      { when: CLUB, text: ["Good question. ", "They are worth $12.00 today."], hold_after: 1 },
      { when: WORKSHOP, ...calling("slot"), hold_after: 0 },
      { when: WORKSHOP, text: "Come by on Tuesday." },
    );
    const release = onFirstText(() => model.release());
    const run = await oracle.ask(BOTH, release);
    expect(run.ofType("MESSAGES_SNAPSHOT")).toHaveLength(1);
    expect(run.text).toMatch(/You have 5 points\.\s*Come by on Tuesday\.$/);
  });

  test("on a run that is stopped with both at work", async ({ model, oracle }) => {
    const held = { text: ["Good question. ", "Let me see."], hold_after: 1 };
    await model.script(held, held);
    const cancel = onFirstText(() => oracle.cancel());
    expect((await oracle.ask(BOTH, cancel)).endings).toEqual(["cancelled"]);
  });

  test("on passing on, an approval, and passing back", async ({ model, oracle }) => {
    await model.script(
      { text: "That is for members.", ...calling("pass_to", { specialist: "club" }) },
      calling("join"),
      { text: "Come by on Tuesday." },
    );
    const passed = await oracle.ask(SHARPEN);
    expect(passed.ofType("SUBAGENT_STARTED").map(({ name }) => name)).toEqual(["workshop", "club"]);
    const back = await oracle.resume({ status: "resolved", payload: { approved: true } });
    expect(back.text).toMatch(/Welcome to the club\.\s*Come by on Tuesday\./);
  });
});
