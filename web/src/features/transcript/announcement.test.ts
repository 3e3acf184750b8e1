import { expect, test } from "vitest";
import {
  approvingRun,
  droppingRun,
  numbered,
  proposingRun,
  runAnswering,
  runFinished,
  textMessage,
  wholeRun,
} from "../../../testing/events";
import type { AgentEvent } from "../../protocol/events";
import { initialThreadState, withEvents } from "../../runtime/threadState";
import { announcementOf } from "./announcement";

const run = wholeRun("a", "Tents?", "We have **two**.");

const announced = (events: AgentEvent[], historyEnd = 0) =>
  announcementOf(withEvents({ ...initialThreadState(true), historyEnd }, numbered(events)));

test("an answer is read once, when it is whole", () => {
  const afterEachEvent = run.map((_, index) => announced(run.slice(0, index + 1)));
  expect([...new Set(afterEachEvent)]).toEqual(["Working on it…", "We have two."]);
});

test("history is not read out, but an answer that outlives a reload is", () => {
  expect(announced(run, run.length)).toBe("");
  expect(announced(run, 3)).toBe("We have two.");
});

test("a card is read in full, with how to answer it", () => {
  expect(announced(proposingRun("a"))).toBe(
    "Please confirm. Cancel order A-1: To confirm. Item: 1 × Mug. " +
      "Staff will be asked to cancel it. " +
      "Choose “Request cancellation” or “No, thanks”, just before the message box.",
  );
});

test("a card's outcome is read once, without the offer", () => {
  expect(announced([...proposingRun("a"), ...approvingRun("b")])).toBe(
    "Cancel order A-1: Requested. Staff have your request for A-1.",
  );
});

test("what became of a cart is read without the offer", () => {
  const report = [runAnswering("b", "call", {}), ...textMessage("m", "Added."), runFinished("b")];
  expect(announced([...run, ...report])).toBe("Added.");
});

test("a dropped card is mentioned before the new answer", () => {
  expect(announced([...proposingRun("a"), ...droppingRun("b", "Tents?", "Two.")])).toBe(
    "Cancel order A-1: Not confirmed. Nothing was sent. Two.",
  );
});

test("a cut-off answer is not read as if it were whole", () => {
  const events: AgentEvent[] = [...run.slice(0, 3), { type: "RUN_ERROR", message: "Cut off." }];
  expect(announced(events)).toBe("This reply is incomplete.");
});
