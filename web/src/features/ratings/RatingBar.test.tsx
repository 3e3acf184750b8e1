import { act, fireEvent, screen } from "@testing-library/react";
import { expect, test } from "vitest";
import { approvingRun, proposingRun, wholeRun } from "../../../testing/events";
import { settle } from "../../../testing/network";
import { showThread } from "../../../testing/showThread";

const LIST = /GET .*\/ratings$/;
const helpful = { runId: "a", isHelpful: true, comment: "" };

const pressed = () => screen.queryByRole("button", { pressed: true })?.textContent;

async function click(name: string) {
  fireEvent.click(screen.getByRole("button", { name }));
  await act(settle);
}

test.each([
  ["is still arriving", wholeRun("a", "Hi", "Hello").slice(0, -1)],
  ["waits for an approval", proposingRun("a")],
])("an answer that %s has no thumbs", async (_, events) => {
  await showThread(events);
  expect(screen.getByRole("article")).toBeDefined();
  expect(screen.queryByRole("button", { name: "Helpful" })).toBeNull();
});

test("a turn of two runs is rated by its first", async () => {
  const network = await showThread([...proposingRun("a"), ...approvingRun("b")]);
  (await network.next(LIST)).reply({ ratings: [helpful] });
  await act(settle);
  expect(pressed()).toBe("Helpful");
});

test("quick clicks show at once, and reach the server in order", async () => {
  const network = await showThread(wholeRun("a", "Hi", "Hello"));
  await click("Helpful");
  await click("Not helpful");
  (await network.next(LIST)).reply({ ratings: [] });
  for (const isHelpful of [true, false]) {
    const call = await network.next(/PUT/);
    expect(call.json).toEqual({ isHelpful, comment: "" });
    expect(network.waiting.filter(({ route }) => route.startsWith("PUT"))).toEqual([]);
    call.reply({ ...helpful, isHelpful });
    await act(settle);
    expect(pressed()).toBe("Not helpful");
  }
});

test("a failure puts the thumb back, and keeps a comment's draft", async () => {
  const network = await showThread(wholeRun("a", "Hi", "Hello"));
  (await network.next(LIST)).reply({ ratings: [helpful] });
  await act(settle);
  await click("Not helpful");
  (await network.next(/PUT/)).drop();
  await act(settle);
  expect(pressed()).toBe("Helpful");

  await click("Add a comment");
  fireEvent.change(screen.getByRole("textbox"), { target: { value: "Quick!" } });
  await click("Send comment");
  (await network.next(/PUT/)).drop();
  await act(settle);
  expect(screen.getByRole("alert").textContent).toContain("wasn’t saved");
  expect(screen.getByDisplayValue("Quick!")).toBeDefined();
});
