import { expect, test } from "vitest";
import { isSendKey } from "./keys";

test.each([
  ["Enter", true, { key: "Enter", keyCode: 13 }],
  ["Shift+Enter", false, { key: "Enter", shiftKey: true }],
  ["Enter while composing", false, { key: "Enter", isComposing: true }],
  ["Safari's Enter that ends a composition", false, { key: "Enter", keyCode: 229 }],
  ["a letter", false, { key: "a" }],
])("%s sends: %s", (_name, sends, init) => {
  expect(isSendKey(new KeyboardEvent("keydown", init))).toBe(sends);
});
