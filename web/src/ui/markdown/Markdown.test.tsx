import { render } from "@testing-library/react";
import fc from "fast-check";
import { expect, test } from "vitest";
import { closeOpenBold } from "./closeOpenBold";
import { Markdown } from "./Markdown";
import { plainText } from "./plainText";

const rendered = (text: string) => render(<Markdown text={text} />).container;
const textsOf = (root: Element, selector: string) =>
  Array.from(root.querySelectorAll(selector), (element) => element.textContent);

test("formatting becomes elements", () => {
  const page = rendered("# Tents\n\n- **Alpine** &amp; *light*\n\n|A|B|\n|-|-|\n|1|`2`|");
  expect(textsOf(page, "h3, li, strong, em, th, code")).toEqual([
    "Tents",
    "Alpine & light",
    "Alpine",
    "light",
    "A",
    "B",
    "2",
  ]);
});

test("HTML stays text", () => {
  const html = '<img src="x" onerror="alert(1)"> <script>alert(1)</script>';
  const page = rendered(html);
  expect(page.textContent).toBe(html);
  expect(page.querySelector("img, script")).toBeNull();
});

test("an image is never loaded or linked", () => {
  const page = rendered("![a tent](https://example.com/leak?chat=secret)");
  expect(page.textContent).toBe("a tent");
  expect(page.innerHTML).not.toContain("example.com");
});

test.each(["https://example.com/a", "http://example.com/", "mailto:help@example.com"])(
  "%s is linked, away from the chat",
  (address) => {
    const link = rendered(`[help](${address})`).querySelector("a");
    expect(link).toMatchObject({ href: address, target: "_blank", rel: "noopener noreferrer" });
  },
);

test.each([
  "javascript:alert(1)",
  "JaVaScRiPt:alert(1)",
  "javascript&colon;alert(1)",
  "data:text/html,hi",
  "tel:123",
  "//example.com",
  "/api/threads",
])("%s is not linked", (address) => {
  const page = rendered(`[help](${address})`);
  expect([page.querySelector("a"), page.textContent]).toEqual([null, "help"]);
});

test("no mixture of markup yields an image, a script or an unsafe link", () => {
  const piece = fc.constantFrom(
    ...[
      "[",
      "]",
      "(",
      ")",
      "![",
      "](",
      "<",
      ">",
      "**",
      "`",
      "\n",
      "\n\n",
      "- ",
      "|",
      "[a]: ",
      "[a]",
    ],
    ...["javascript:x", "https://example.com", "<img src=x>", "<script>", "&#106;", "a"],
  );
  const property = fc.property(fc.array(piece, { maxLength: 30, size: "max" }), (pieces) => {
    const page = rendered(pieces.join(""));
    expect(page.querySelector("img, script, [src], [style]")).toBeNull();
    for (const { href } of page.querySelectorAll("a")) expect(href).toMatch(/^https:/);
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

test("placeholders become chips", () => {
  const page = rendered("Use **[EMAIL_1]** or \\[PHONE\\_2\\], not [CARD] or [NOTE].");
  expect(page.textContent).toBe(
    "Use email hidden or phone hidden, not card number hidden or [NOTE].",
  );
});

test.each([
  ["The **Alpine ", "The **Alpine**"],
  ["The **Alpine*", "The **Alpine**"],
  ["The **", "The "],
  ["The **Alpine** tent", "The **Alpine** tent"],
])("unfinished %j is shown as %j", (partial, shown) => {
  expect(closeOpenBold(partial)).toBe(shown);
});

test("plain text has the words and none of the markup", () => {
  const markdown = "**Two** [tents](https://example.com) for [EMAIL_1]:\n\n- Alpine\n- Basecamp";
  expect(plainText(markdown)).toBe("Two tents for email hidden: Alpine Basecamp");
});
