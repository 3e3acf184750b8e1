"""A header and the rows under it, whether from delimited text or from a sheet."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from deskhand.kit.imports import UnreadableFileError
from deskhand.kit.rows import Row
from deskhand.kit.tables.columns import (
    ColumnMap,
    Match,
    Table,
    best_match,
    closeness,
    header_key,
    lacks,
    needs,
)

Line = tuple[int, list[str]]
"""A row's number and its cells."""

_HEADER_WITHIN_ROWS = 20
_LONGEST_HEADER = 200


@dataclass(frozen=True)
class Header:
    number: int
    cells: Sequence[str]
    match: Match

    @property
    def width(self) -> int:
        return max(position for position, cell in enumerate(self.cells, 1) if cell)


def possible_headers(lines: Iterable[Line], maps: Sequence[ColumnMap]) -> Iterator[Header]:
    for number, cells in islice(lines, _HEADER_WITHIN_ROWS):
        yield Header(number, cells, best_match(set(_keys(cells)), maps))


def no_header_error(tried: Sequence[Header], maps: Sequence[ColumnMap]) -> UnreadableFileError:
    nearest = max(tried, key=lambda header: closeness(header.match), default=None)
    if nearest is None or not nearest.match.found:
        within = f"the first {_HEADER_WITHIN_ROWS} rows"
        return UnreadableFileError(f"no header was found in {within} ({needs(maps)})")
    return UnreadableFileError(f"the header in row {nearest.number} {lacks(nearest.match, maps)}")


def table_under(header: Header, lines: Iterable[Line], *, too_wide: str = "") -> Table:
    """`too_wide` is the flaw, if it is one, of a row with cells beyond the header."""
    positions, width = _positions(header), header.width
    found: dict[int, dict[str, str]] = {}
    flaws = {}
    for number, cells in lines:
        # Exports that were pasted together repeat their header.
        if number <= header.number or not any(cells) or cells[:width] == header.cells[:width]:
            continue
        if any(cells[width:]):
            flaws[number] = too_wide
        padded = cells + [""] * (width - len(cells))
        found[number] = {name: padded[at] for name, at in positions.items()}
    columns = header.match.columns
    notation = columns.notation(list(found.values()))
    rows = [Row(number, cells, notation, flaws.get(number, "")) for number, cells in found.items()]
    read = {name: header.cells[at] for name, at in positions.items()}
    return Table(columns, rows, read, [c for c in header.cells if c and c not in read.values()])


def _keys(cells: Sequence[str]) -> list[str]:
    return [header_key(cell) if len(cell) <= _LONGEST_HEADER else "" for cell in cells]


def _positions(header: Header) -> dict[str, int]:
    keys = _keys(header.cells)
    positions = {}
    for name, (key, *_) in header.match.found.items():
        positions[name], *repeats = [at for at, each in enumerate(keys) if each == key]
        if repeats:
            raise UnreadableFileError(f'the column "{header.cells[repeats[0]]}" appears twice')
    return positions
