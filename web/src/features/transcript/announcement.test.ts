import { expect, test } from "vitest";
import { numbered, wholeRun } from "../../../testing/events";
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

test("a cut-off answer is not read as if it were whole", () => {
  const events: AgentEvent[] = [...run.slice(0, 3), { type: "RUN_ERROR", message: "Cut off." }];
  expect(announced(events)).toBe("This reply is incomplete.");
});
