"""Marks up the tables of plain text, whose columns are set apart by tabs or spaces."""

import html
import re
from collections.abc import Sequence
from itertools import groupby

_COLUMN_GAP = re.compile(r" {3,}|\t")
_RULE = re.compile(r" *-{3,}(?: +-{3,})+ *")
_LIST_MARKER = re.compile(r"[-*•]|\d+[.)]|\w:")


def with_tables_marked(text: str) -> str:
    lines = [line for line in text.split("\n") if not _RULE.fullmatch(line)]
    runs = ((width, list(run)) for width, run in groupby(lines, key=_width))
    return "\n".join(
        _table(run) if width > 1 and len(run) > 1 else "\n".join(run) for width, run in runs
    )


def _cells(line: str) -> list[str]:
    return [cell.strip() for cell in _COLUMN_GAP.split(line.strip()) if cell.strip()]


def _width(line: str) -> int:
    cells = _cells(line)
    is_markup = line.lstrip().startswith("|") or (cells and _LIST_MARKER.fullmatch(cells[0]))
    return 0 if is_markup else len(cells)


def _table(lines: Sequence[str]) -> str:
    rows = ("".join(f"<td>{html.escape(cell)}</td>" for cell in _cells(line)) for line in lines)
    return f"\n<table><tr>{'</tr><tr>'.join(rows)}</tr></table>\n"
