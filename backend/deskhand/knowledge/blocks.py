"""Reads Markdown as a run of headings and paragraphs, in which each sentence can stand alone."""

import re
from collections.abc import Iterator, Sequence

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

from deskhand.kit.markdown import escape, without_emphasis
from deskhand.kit.sentences import in_a_row, sentences
from deskhand.knowledge.headings import IMPLIED, Heading, divide, heading_of, without_answer_mark

Block = Heading | list[str]

# Indented text is prose, and what is inside a line is left as it was written.
_PARSER = MarkdownIt("js-default").disable(["code", "inline", "reference"])
_TYPED_BULLET = re.compile(r"^([ \t]*)[•·▪◦●][ \t]+", re.MULTILINE)
_WRAP = re.compile(r"(?<![.!?:])\n")
_LISTS = ("bullet_list", "ordered_list")
_SHORT_ITEM = 40


def blocks(markdown: str) -> list[Block]:
    return _blocks_in(SyntaxTreeNode(_PARSER.parse(_TYPED_BULLET.sub(r"\1- ", markdown))))


def _blocks_in(parent: SyntaxTreeNode) -> list[Block]:
    found: list[Block] = []
    for node in parent.children:
        if node.type in _LISTS:
            _add_list(found, node)
        else:
            found += filter(None, _read(node))
    return found


def _read(node: SyntaxTreeNode) -> Iterator[Block]:
    match node.type:
        case "heading":
            yield heading_of(int(node.tag[1]), _source(node))
        case "paragraph":
            yield from (_prose(p) if isinstance(p, str) else p for p in divide(_source(node)))
        case "table":
            yield from _table(node)
        case "fence":
            yield _prose(escape(node.content))
        case _:
            yield from _blocks_in(node)


def _source(node: SyntaxTreeNode) -> str:
    return node.children[0].content


def _prose(text: str) -> list[str]:
    return sentences(_WRAP.sub(" ", without_answer_mark(without_emphasis(text))))


def _add_list(found: list[Block], node: SyntaxTreeNode) -> None:
    items = [_blocks_in(item) for item in node.children]
    if any(len(item) > 1 and isinstance(item[0], Heading) for item in items):
        # Numbered questions or clauses, each with its own text.
        found += (block for item in items for block in item)
        return
    said = [s for item in items for b in item for s in _as_sentences(b)]
    lead = found[-1] if found else None
    if not (isinstance(lead, list) and lead[-1].endswith(":")):
        found += [said] if said else []
    elif all(len(each) <= _SHORT_ITEM for each in said):
        # "We accept:" means nothing without its list, nor "PayPal" without that.
        lead[-1] = in_a_row([lead[-1], *said])
    else:
        lead += said


def _as_sentences(block: Block) -> list[str]:
    return [escape(block.text)] if isinstance(block, Heading) else block


def _table(node: SyntaxTreeNode) -> Iterator[Block]:
    header, *body = [
        [without_emphasis(_source(cell)) for cell in row.children]
        for part in node.children
        for row in part.children
    ]
    if not body:
        yield sentences(", ".join(filter(None, header)))
    elif len(header) == 2 and all(question.endswith("?") for question, _ in body):
        for question, answer in body:
            yield from (heading_of(IMPLIED, question), _prose(answer))
    else:
        yield [_labelled(header, row) for row in body if any(row)]


def _labelled(header: Sequence[str], row: Sequence[str]) -> str:
    cells = zip(header[1:], row[1:], strict=True)
    details = ", ".join(f"{name.lower()} {cell}".strip() for name, cell in cells if cell)
    text = ": ".join(filter(None, [row[0].removesuffix(":"), details]))
    return text if text.endswith((*".!?",)) else f"{text}."
