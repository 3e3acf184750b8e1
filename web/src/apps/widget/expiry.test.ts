import { beforeEach, expect, test, vi } from "vitest";
import { ExpiryWatch } from "./expiry";

const HOUR = 3600_000;
const warn = vi.fn();
let watch: ExpiryWatch;

beforeEach(() => {
  vi.useFakeTimers();
  warn.mockClear();
  watch = new ExpiryWatch(warn);
});

test("only the newest JWT is warned of, once, a minute before its end", () => {
  watch.follow(Date.now() + HOUR / 2);
  watch.follow(Date.now() + HOUR);
  vi.advanceTimersByTime(HOUR - 61_000);
  expect(warn).not.toHaveBeenCalled();
  vi.advanceTimersByTime(1000);
  expect(warn).toHaveBeenCalledOnce();
  vi.advanceTimersByTime(HOUR);
  expect(warn).toHaveBeenCalledOnce();
});

test("an end that passed during sleep is noticed on waking", () => {
  watch.follow(Date.now() + HOUR);
  vi.setSystemTime(Date.now() + 2 * HOUR);
  vi.advanceTimersByTime(5000);
  expect(warn).toHaveBeenCalledOnce();
});

test("a JWT that is already over is warned of at once, but not a run of them", () => {
  for (const age of [3, 2, 1]) watch.follow(Date.now() - age);
  expect(warn).toHaveBeenCalledOnce();
});
