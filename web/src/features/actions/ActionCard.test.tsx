import { act, fireEvent, screen } from "@testing-library/react";
import { expect, test } from "vitest";
import { approvingRun, proposingRun } from "../../../testing/events";
import { settle } from "../../../testing/network";
import { showThread } from "../../../testing/showThread";
import type { AgentEvent } from "../../protocol/events";

const AGENT = /POST \/api\/agent/;

const confirm = () => screen.getByRole("button", { name: "Request cancellation" });
const disabledButtons = () =>
  screen.getAllByRole("button").filter((button) => button.getAttribute("aria-disabled") === "true");

test("the buttons do nothing before the interrupt", async () => {
  const network = await showThread(proposingRun("a").slice(0, -1));
  fireEvent.click(confirm());
  await act(settle);
  expect(disabledButtons()).toHaveLength(2);
  expect(network.waiting.filter(({ route }) => AGENT.test(route))).toEqual([]);
});

test("the buttons are off while sending, and back after a failure", async () => {
  const network = await showThread(proposingRun("a"));
  fireEvent.click(confirm());
  expect(disabledButtons()).toHaveLength(2);

  (await network.next(AGENT)).refuse(503, "Restarting.");
  await act(settle);
  expect(screen.getByRole("alert").textContent).toContain("Restarting.");
  expect(disabledButtons()).toEqual([]);
});

test("a settled card gives its outcome once, in place of the buttons", async () => {
  await showThread([...proposingRun("a"), ...approvingRun("b")]);
  expect(screen.getByRole("group", { name: /A-1/ }).textContent).toBe(
    "Cancel order A-1RequestedItem1 × MugStaff have your request for A-1.",
  );
  expect(screen.getAllByText(/Staff have your request/)).toHaveLength(1);
});

test("an approval that breaks off shows its outcome, and offers no second request", async () => {
  const broken: AgentEvent = { type: "RUN_ERROR", message: "Restarted." };
  await showThread([...proposingRun("a"), ...approvingRun("b").slice(0, 2), broken]);
  expect(screen.getByRole("group").textContent).toContain("Staff have your request");
  expect(screen.queryAllByRole("button")).toEqual([]);
});

test("all of a card's text stays text", async () => {
  const text = "<img src=x> **bold** [link](https://example.com)";
  const details = [{ label: text, value: text }];
  await showThread(
    proposingRun("a", { title: text, consequence: text, confirmLabel: text, details }),
  );
  expect(screen.getAllByText(text)).toHaveLength(5);
});

test.each(["EMAIL", "PHONE", "CARD", "IBAN", "SSN", "CPF", "CNPJ"])(
  "a %s placeholder in a detail is worded",
  async (kind) => {
    await showThread(proposingRun("a", { details: [{ label: "Reason", value: `[${kind}_1]` }] }));
    expect(screen.getByRole("definition").textContent).toMatch(/^[\w ]+ hidden$/);
  },
);
