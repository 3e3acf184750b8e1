import { expect, test } from "vitest";
import { ticksUpTo } from "./chart";

test.each([
  [0, [0, 1]],
  [3, [0, 1, 2, 3]],
  [7, [0, 2, 4, 6, 8]],
  [37, [0, 10, 20, 30, 40]],
  [1200, [0, 500, 1000, 1500]],
])("the axis for %i has whole, round steps", (most, ticks) => {
  expect(ticksUpTo(most)).toEqual(ticks);
});
