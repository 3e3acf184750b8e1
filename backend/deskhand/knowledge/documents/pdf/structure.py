"""Writes rows of paragraphs as HTML: headings, lists, tables and prose."""

import html
import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby

from deskhand.knowledge.documents.pdf.hyphens import Unwrapper
from deskhand.knowledge.documents.pdf.lines import LIST_MARKER
from deskhand.knowledge.documents.pdf.paragraphs import Paragraph, Row

_LONGEST_HEADING = 160
_DOTTED_LINE = re.compile(r" ?(?:\. ?){5,}")
_LIGATURES = str.maketrans({"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl"})

_Rank = tuple[float, int]


class Structure:
    def __init__(self, rows: Sequence[Row], body_size: float, bookmarks: Mapping[str, int]) -> None:
        """`bookmarks` gives the depth of each bookmark's title."""
        self._rows = rows
        self._body_size = body_size
        self._bookmarks = {_key(title): depth for title, depth in bookmarks.items()}
        self._unwrapper = Unwrapper(line.text for row in rows for cell in row for line in cell)
        ranks = {rank for row in rows if len(row) == 1 and (rank := self._rank(row[0]))}
        self._levels = {rank: min(n, 6) for n, rank in enumerate(sorted(ranks, reverse=True), 1)}

    def html(self) -> str:
        return "".join(self._parts())

    def _parts(self) -> Iterator[str]:
        for has_cells, group in groupby(self._rows, key=lambda row: len(row) > 1):
            rows = list(group)
            if has_cells:
                yield self._table(rows)
            else:
                yield from self._prose([row[0] for row in rows])

    def _prose(self, paragraphs: Sequence[Paragraph]) -> Iterator[str]:
        for tag, group in groupby(paragraphs, key=self._list_tag):
            run = list(group)
            yield self._list(tag, run) if tag else "".join(map(self._paragraph, run))

    def _list_tag(self, paragraph: Paragraph) -> str:
        marker = LIST_MARKER.match(paragraph[0].text)
        if marker is None or (marker[1] and (paragraph[0].is_bold or self._rank(paragraph))):
            return ""
        return "ol" if marker[1] else "ul"

    def _list(self, tag: str, items: Sequence[Paragraph]) -> str:
        texts = [self._text(item).partition(" ") for item in items]
        entries = "".join(f"<li>{html.escape(text)}</li>" for _, _, text in texts)
        start = f' start="{texts[0][0][:-1]}"' if tag == "ol" else ""
        return f"<{tag}{start}>{entries}</{tag}>"

    def _paragraph(self, paragraph: Paragraph) -> str:
        if level := self._levels.get(self._rank(paragraph) or (0, 0)):
            return f"<h{level}>{html.escape(self._text(paragraph))}</h{level}>"
        return f"<p>{self._styled(paragraph)}</p>"

    def _rank(self, paragraph: Paragraph) -> _Rank | None:
        """Larger type ranks higher. In the size of the body, only a bookmark makes a heading."""
        text, size = self._text(paragraph), paragraph[0].size
        depth = self._bookmarks.get(_key(text))
        reads_as_heading = len(text) <= _LONGEST_HEADING and not text.endswith((".", ","))
        if size > 1.07 * self._body_size and (reads_as_heading or depth is not None):
            return size, 0
        return None if depth is None else (self._body_size, -depth)

    def _table(self, rows: Sequence[Row]) -> str:
        columns = max(rows, key=len)
        header = rows[0]
        # A table that goes on over a page may repeat its header.
        body = [row for row in rows[1:] if [*map(self._text, row)] != [*map(self._text, header)]]
        cells = ("</td><td>".join(self._cells(row, columns)) for row in [header, *body])
        return f"<table>{''.join(f'<tr><td>{each}</td></tr>' for each in cells)}</table>"

    def _cells(self, row: Row, columns: Row) -> list[str]:
        if len(row) == len(columns):
            return [self._styled(cell) for cell in row]
        placed = [""] * len(columns)
        for cell in row:
            nearest = min(range(len(columns)), key=lambda at: _distance(cell, columns[at]))
            placed[nearest] += f" {self._styled(cell)}"
        return placed

    def _styled(self, paragraph: Paragraph) -> str:
        text = html.escape(self._text(paragraph))
        return f"<b>{text}</b>" if all(line.is_bold for line in paragraph) else text

    def _text(self, paragraph: Paragraph) -> str:
        text = self._unwrapper.join([line.text for line in paragraph])
        return _DOTTED_LINE.sub(": ", text).translate(_LIGATURES)


def _distance(cell: Paragraph, column: Paragraph) -> float:
    """Whether the column is aligned left, right or centre."""
    left, right = cell[0].left - column[0].left, cell[0].right - column[0].right
    return min(abs(left), abs(right), abs(left + right) / 2)


def _key(title: str) -> str:
    return "".join(title.casefold().split())
