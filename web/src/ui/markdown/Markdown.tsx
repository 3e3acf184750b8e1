import type { ListNode, TableCellNode, TableNode } from "@tanstack/markdown";
import { Fragment, memo, type ReactNode } from "react";
import { ExternalLink } from "../ExternalLink";
import { RedactedText } from "../RedactedText";
import { safeUrl } from "../urls";
import { decodeEntities, parse, type MarkdownNode } from "./parse";
import "./markdown.css";

const wrappers = {
  paragraph: "p",
  blockquote: "blockquote",
  strong: "strong",
  emphasis: "em",
  strike: "del",
} as const;

/** Renders untrusted Markdown. HTML in it stays text, and its images are never loaded. */
export const Markdown = memo(function Markdown({ text, lang }: { text: string; lang?: string }) {
  return (
    <div className="markdown" lang={lang}>
      {renderAll(parse(text))}
    </div>
  );
});

function renderAll(nodes: MarkdownNode[]): ReactNode {
  return nodes.map((node, index) => <Fragment key={index}>{render(node)}</Fragment>);
}

function render(node: MarkdownNode): ReactNode {
  switch (node.type) {
    case "heading":
      // One level, so that a message cannot break the page's outline.
      return <h3 data-depth={node.depth}>{renderAll(node.children)}</h3>;
    case "paragraph":
    case "blockquote":
    case "strong":
    case "emphasis":
    case "strike": {
      const Wrapper = wrappers[node.type];
      return <Wrapper>{renderAll(node.children)}</Wrapper>;
    }
    case "text":
      return <RedactedText text={decodeEntities(node.value)} />;
    case "link":
      return (
        <ExternalLink href={safeUrl(decodeEntities(node.href))}>
          {renderAll(node.children)}
        </ExternalLink>
      );
    case "image":
      return node.alt;
    case "inlineCode":
      return (
        <code>
          <RedactedText text={node.value} />
        </code>
      );
    case "code":
      return <pre>{node.value}</pre>;
    case "list":
      return renderList(node);
    case "table":
      return renderTable(node);
    case "footnoteReference":
      return <sup>{node.number}</sup>;
    case "footnotes":
      return renderList({ ordered: true, items: node.items });
    case "break":
      return <br />;
    case "thematicBreak":
      return <hr />;
    default:
      // The other kinds come only from parser options that are off.
      return null;
  }
}

interface List extends Pick<ListNode, "ordered" | "start"> {
  items: { checked?: boolean; children: MarkdownNode[] }[];
}

function renderList({ ordered, start, items }: List): ReactNode {
  const rendered = items.map(({ checked, children }, index) => (
    <li key={index} data-checked={checked}>
      {renderAll(children)}
    </li>
  ));
  return ordered ? <ol start={start}>{rendered}</ol> : <ul>{rendered}</ul>;
}

function renderTable({ header, rows, align }: TableNode): ReactNode {
  const renderCells = (cells: TableCellNode[], Cell: "th" | "td") =>
    cells.map(({ children }, column) =>
      children.length === 0 ? (
        <td key={column} />
      ) : (
        <Cell key={column} data-align={align[column]}>
          {renderAll(children)}
        </Cell>
      ),
    );
  return (
    <div className="markdown-table" tabIndex={0}>
      <table>
        <thead>
          <tr>{renderCells(header, "th")}</tr>
        </thead>
        <tbody>
          {rows.map((row, index) => (
            <tr key={index}>{renderCells(row, "td")}</tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
