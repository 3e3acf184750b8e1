import type { BlockNode, InlineNode } from "@tanstack/markdown";
import { autolinksExtension } from "@tanstack/markdown/extensions/autolinks";
import { parseMarkdown } from "@tanstack/markdown/parser";

export type MarkdownNode = BlockNode | InlineNode;

const extensions = [autolinksExtension()];

/** Only the library's parser is used: no HTML string is ever made from a message. */
export function parse(markdown: string): MarkdownNode[] {
  return parseMarkdown(markdown, { allowHtml: false, frontmatter: false, extensions }).children;
}

/** The parser leaves references such as `&amp;` for the browser to resolve. */
export function decodeEntities(text: string): string {
  return text.replace(/&#?\w+;/g, (entity) => {
    const { body } = new DOMParser().parseFromString(`<p>${entity}`, "text/html");
    return body.textContent;
  });
}
