import { expect, onTestFinished, test, vi } from "vitest";
import { formatDay } from "./dates";

test.each(["America/Los_Angeles", "Pacific/Auckland"])("a day does not shift in %s", (zone) => {
  vi.stubEnv("TZ", zone);
  onTestFinished(() => void vi.unstubAllEnvs());
  expect(formatDay("2027-03-01")).toBe("Mar 1, 2027");
});
