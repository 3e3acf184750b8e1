"""Writes an HTML table as a Markdown one, in which each row is complete."""

from collections.abc import Callable, Sequence

from bs4 import Tag

from deskhand.kit.imports import UnreadableFileError
from deskhand.knowledge.headings import is_bold_heading

_MOST_COLUMNS = 50


def markdown_table(table: Tag, text_of: Callable[[Tag], str]) -> str:
    grid = _grid(table)
    width = max(max(row, default=0) for row in grid) + 1
    rows = [[text_of(row[at]) if at in row else "" for at in range(width)] for row in grid]
    is_marked = all(cell.name == "th" or cell.find_parent("thead") for cell in grid[0].values())
    header = rows.pop(0) if is_marked or _reads_as_header(rows[0]) else [""] * width
    return "\n".join(f"| {' | '.join(row)} |" for row in [header, ["---"] * width, *rows])


def _grid(table: Tag) -> list[dict[int, Tag]]:
    """Each row's cells by column. A merged cell stands in every place that it covers."""
    rows = table.find_all("tr")
    grid: list[dict[int, Tag]] = [{} for _ in rows]
    for number, row in enumerate(rows):
        column = 0
        for cell in row.find_all(["td", "th"], recursive=False):
            while column in grid[number]:
                column += 1
            if column >= _MOST_COLUMNS:
                raise UnreadableFileError(f"a table has over {_MOST_COLUMNS} columns")
            end = min(column + _span(cell, "colspan"), _MOST_COLUMNS)
            for covered in grid[number : number + _span(cell, "rowspan")]:
                covered.update(dict.fromkeys(range(column, end), cell))
    return grid


def _span(cell: Tag, attribute: str) -> int:
    value = str(cell.get(attribute, "")).strip()
    return max(1, int(value[:4])) if value.isdecimal() else 1


def _reads_as_header(row: Sequence[str]) -> bool:
    """Two plain columns are taken for names and values, so that no first row is lost."""
    has_figures = any(character.isdigit() for cell in row for character in cell)
    is_bold = all(is_bold_heading(cell) for cell in row if cell)
    return is_bold or (len(row) > 2 and not has_figures)
