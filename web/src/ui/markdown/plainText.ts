import { splitPlaceholders } from "../../protocol/placeholders";
import { phrases } from "../phrases";
import { decodeEntities, parse, type MarkdownNode } from "./parse";

/** A message's words without its markup, for reading aloud. */
export function plainText(markdown: string): string {
  return splitPlaceholders(wordsOfAll(parse(markdown)))
    .map((part) => (typeof part === "string" ? part : phrases.hidden[part.hidden]))
    .join("")
    .replace(/\s+/g, " ")
    .trim();
}

function wordsOfAll(nodes: MarkdownNode[]): string {
  return nodes.map(wordsOf).join("");
}

function wordsOf(node: MarkdownNode): string {
  switch (node.type) {
    case "paragraph":
    case "heading":
      return `${wordsOfAll(node.children)} `;
    case "list":
    case "footnotes":
      return wordsOfAll(node.items.flatMap((item) => item.children));
    case "table":
      return [node.header, ...node.rows]
        .map((row) => `${row.map((cell) => wordsOfAll(cell.children)).join(", ")}. `)
        .join("");
    default:
      if ("children" in node) return wordsOfAll(node.children);
      return "value" in node ? decodeEntities(node.value) : " ";
  }
}
