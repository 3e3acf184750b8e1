"""Reads an article's Markdown as sections of paragraphs, in which each sentence can stand alone."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from deskhand.kit.sentences import in_a_row, sentences

_HEADING = re.compile(
    r"#{1,6}[ \t]+(.+?)[ #]*|\*\*([^*]{3,120})\*\*:?|(?:Q[:.] *)?([^.!?|]{8,120}\?)"
)
_LIST_ITEM = re.compile(r"\s*(?:[-*•]|\d{1,2}[.)])\s+(.*)")
_TABLE_RULE = re.compile(r"[\s|:-]+")
_ANSWER_MARK = re.compile(r"^A[:.] +")
_SHORT_ITEM = 40


@dataclass
class Section:
    heading: str
    paragraphs: list[list[str]] = field(default_factory=list)


def outline(markdown: str) -> list[Section]:
    """A line that is all bold, or a question by itself, heads a section as `##` does."""
    sections = [Section("")]
    for block in re.split(r"\n\s*\n", markdown):
        lines: list[str] = []
        for line in filter(None, map(str.strip, block.splitlines())):
            continues = lines and lines[-1][-1] not in ".!?|" and not line.startswith("#")
            heading = None if continues or _LIST_ITEM.match(line) else _HEADING.fullmatch(line)
            if heading:
                sections[-1].paragraphs.append(list(_statements(lines)))
                sections.append(Section(heading[heading.lastindex or 0]))
                lines = []
            else:
                lines.append(_ANSWER_MARK.sub("", line))
        sections[-1].paragraphs.append(list(_statements(lines)))
    return [Section(s.heading, kept) for s in sections if (kept := [p for p in s.paragraphs if p])]


def _statements(lines: list[str]) -> Iterator[str]:
    rows = [line for line in lines if line.startswith("|")]
    items = [item[1] for line in lines if (item := _LIST_ITEM.match(line))]
    prose = _unwrapped([line for line in lines if not line.startswith("|")])
    said = sentences(prose)
    lead_in = said[-len(items) - 1] if items and len(said) > len(items) else ""
    if lead_in.endswith(":") and all(len(item) <= _SHORT_ITEM for item in items):
        # "We accept:" means nothing without its list, nor "PayPal" without that.
        said[-len(items) - 1 :] = [in_a_row(said[-len(items) - 1 :])]
    yield from said
    yield from _table(rows)


def _unwrapped(lines: list[str]) -> str:
    """One line for each list item and each run of prose."""
    text = ""
    for line in lines:
        is_new = _LIST_ITEM.match(line) or text.endswith(tuple(".!?:"))
        text += f"\n{line}" if is_new else f" {line}"
    return text.strip()


def _table(rows: list[str]) -> Iterator[str]:
    """Each row, with its cells labelled by the header."""
    header, *body = [
        [cell.strip() for cell in row.strip("|").split("|")]
        for row in rows
        if not _TABLE_RULE.fullmatch(row)
    ] or [[]]
    for first, *rest in body:
        cells = (
            f"{name.lower()} {cell}".strip()
            for name, cell in zip(header[1:], rest, strict=False)
            if cell
        )
        yield f"{first}: {', '.join(cells)}."
