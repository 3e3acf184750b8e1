import { expect, test } from "vitest";
import { matchingReplies, slashBefore } from "./slash";

test.each(["and/or", "on 3/4", "https://shop.example/a", "see /a/b", "/ref "])(
  "%j offers no saved reply",
  (text) => expect(slashBefore(text, text.length)).toBeUndefined(),
);

test("only what lies before the caret is the search", () => {
  expect(slashBefore("Hi.\n/ref Bye", 8)).toEqual({ typed: "ref", start: 4 });
});

test("a match in a title comes before one in a text", () => {
  const inText = { id: "1", title: "Delay", text: "Your refund is late." };
  const inTitle = { id: "2", title: "Refund", text: "Your refund is sent." };
  expect(matchingReplies([inText, inTitle], "REF")).toEqual([inTitle, inText]);
});
