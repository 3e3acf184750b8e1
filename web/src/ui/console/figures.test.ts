import { expect, test } from "vitest";
import { formatDollars, formatDuration, formatShare } from "./figures";

test("a share never rounds some to none, or most to all", () => {
  const shares = [0, 1, 250, 5000, 9999, 10_000].map((part) => formatShare(part, 10_000));
  expect(shares).toEqual(["0%", "<0.1%", "2.5%", "50%", ">99%", "100%"]);
  expect(formatShare(0, 0)).toBe("–");
});

test("a duration takes the largest unit that fits", () => {
  expect([0, 640, 1250, 90_000, 7_200_000].map(formatDuration).join()).toBe(
    "0 ms,640 ms,1.3 s,1.5 min,2 h",
  );
});

test("a small cost is not shown as nothing", () => {
  expect([0, 0.001, 12.5].map(formatDollars)).toEqual(["$0.00", "<$0.01", "$12.50"]);
});
