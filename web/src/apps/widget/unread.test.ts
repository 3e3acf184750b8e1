import { expect, test } from "vitest";
import { numbered, wholeRun } from "../../../testing/events";
import { repliesAfter } from "./unread";

const run = (id: string) => wholeRun(id, "Tents?", "Two.");

test("a reply counts once it has ended, if it said something after the mark", () => {
  const silent = run("silent").filter(({ type }) => type.startsWith("RUN_"));
  const unfinished = run("unfinished").slice(0, -1);
  const events = numbered([...run("seen"), ...run("new"), ...silent, ...unfinished]);
  expect(repliesAfter(events, run("seen").length)).toBe(1);
  expect(repliesAfter(events, 0)).toBe(2);
});
