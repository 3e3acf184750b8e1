"""Reads a table's row as the sentence that it stands for."""

from collections.abc import Callable, Sequence
from itertools import zip_longest


def cells_of(row: str) -> list[str]:
    return [cell.strip() for cell in row.strip().removeprefix("|").removesuffix("|").split("|")]


def row_as_prose(
    cells: Sequence[str], headings: Sequence[str], names_a_product: Callable[[str], bool]
) -> str:
    """ "Tent: Dome; Price: $90", or "Dome: Price: $90" where the products head the columns."""
    if not any(cell.strip("-: ") for cell in cells):
        return ""
    columns = list(zip_longest(headings, cells, fillvalue=""))
    if any(map(names_a_product, headings)):
        label = "" if names_a_product(headings[0]) else cells[0]
        said = [(name, label, cell) for name, cell in columns[bool(label) :]]
        return "; ".join(": ".join(filter(None, parts)) for parts in said)
    columns.sort(key=lambda column: not names_a_product(column[1]))
    return "; ".join(": ".join(filter(None, column)) for column in columns if column[1])
