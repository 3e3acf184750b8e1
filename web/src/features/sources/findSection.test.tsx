import { render } from "@testing-library/react";
import { expect, test } from "vitest";
import { Markdown } from "../../ui/markdown/Markdown";
import { findSection } from "./findSection";

const text = [
  "Costs vary. We ship to:",
  "- Europe\n- USA",
  "## Europe",
  "### Costs",
  "Nine euros.",
  "## USA",
  "**Costs:**",
  "Ten dollars.",
  "Q: Can I collect?\nA: No.",
  "The end.",
].join("\n\n");

test.each([
  ["Europe › Costs", "Nine euros."],
  ["USA › Costs", "Ten dollars."],
  ["USA › Can I collect?", "The end."],
  ["Asia › Costs", undefined],
])("%s is followed by %s", (section, next) => {
  const { container } = render(<Markdown text={text} />);
  expect(findSection(container, section)?.nextElementSibling?.textContent).toBe(next);
});
