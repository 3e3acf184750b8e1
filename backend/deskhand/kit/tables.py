"""The one table reader. A platform's export is a ColumnMap, not a parser."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from deskhand.kit.dates import date_order_of
from deskhand.kit.imports import UnreadableFileError
from deskhand.kit.numbers import decimal_mark_of, is_currency
from deskhand.kit.rows import Notation, Row
from deskhand.kit.text_files import MAX_FILE_BYTES, read_text

TABLE_SUFFIXES = (".csv", ".tsv")
_SEPARATORS = ",;\t|"
_HEADER_WITHIN_ROWS = 20
_TOO_WIDE = "it has more cells than the header; quote any cell that holds the separator"
_BRACKETED = re.compile(r"\(([^()]*)\)")

# Shop editors paste whole pictures into descriptions, far beyond the default of 128 KiB a cell.
csv.field_size_limit(MAX_FILE_BYTES)


@dataclass(frozen=True, eq=False)
class ColumnMap:
    name: str
    headers: Mapping[str, Sequence[str]]
    """For each field, the headers that it may have, best first. Other columns are never read."""
    required: Sequence[str]
    numbers: Sequence[str] = ()
    dates: Sequence[str] = ()


@dataclass(frozen=True)
class Table:
    columns: ColumnMap
    rows: list[Row]


@dataclass(frozen=True)
class _Header:
    number: int
    cells: Sequence[str]
    columns: ColumnMap
    positions: Mapping[str, int]

    @property
    def missing(self) -> list[str]:
        return [field for field in self.columns.required if field not in self.positions]


def read_table(path: Path, maps: Sequence[ColumnMap]) -> Table:
    """Reads the file with the first map whose required columns it has."""
    text = read_text(path)
    separator, header = _find_header(text, maps)
    _refuse_repeated_columns(header)
    return _table(header, islice(_records(text, separator), header.number, None))


def _records(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=True)
    number = 0
    try:
        for number, cells in enumerate(reader, 1):
            yield number, [cell.strip() for cell in cells]
    except csv.Error as error:
        raise UnreadableFileError(
            f"row {number + 1}: a quotation mark is not closed or not doubled, "
            "so the rows after it cannot be told apart"
        ) from error


def _find_header(text: str, maps: Sequence[ColumnMap]) -> tuple[str, _Header]:
    """The right separator is the one under which a row spells the required headers."""
    nearest: _Header | None = None
    for separator in _SEPARATORS:
        for header in _possible_headers(text, separator, maps):
            if not header.missing:
                return separator, header
            if len(header.positions) > (len(nearest.positions) if nearest else 0):
                nearest = header
    raise UnreadableFileError(_no_header_message(nearest, maps))


def _possible_headers(text: str, separator: str, maps: Sequence[ColumnMap]) -> Iterator[_Header]:
    # Under a wrong separator, sound quoting looks broken.
    with suppress(UnreadableFileError):
        for number, cells in islice(_records(text, separator), _HEADER_WITHIN_ROWS):
            keys = {_key(cell): position for position, cell in enumerate(cells)}
            for columns in maps:
                yield _Header(number, cells, columns, _positions(keys, columns))


def _positions(keys: Mapping[str, int], columns: ColumnMap) -> dict[str, int]:
    return {
        field: found[0]
        for field, headers in columns.headers.items()
        if (found := [keys[key] for key in map(_key, headers) if key in keys])
    }


def _key(header: str) -> str:
    """Makes `Product ID` equal to `product_id`, and `Price (USD)` to `price`."""
    header = _BRACKETED.sub(lambda note: "" if is_currency(note[1]) else note[0], header)
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", header).casefold()))


def _no_header_message(nearest: _Header | None, maps: Sequence[ColumnMap]) -> str:
    def names(columns: ColumnMap, fields: Sequence[str]) -> str:
        return " and ".join(f'"{columns.headers[field][0]}"' for field in fields)

    needs = "; ".join(f"{each.name} needs {names(each, each.required)}" for each in maps)
    if nearest is None:
        return f"no header was found in the first {_HEADER_WITHIN_ROWS} rows ({needs})"
    lacking = names(nearest.columns, nearest.missing)
    return f"the header in row {nearest.number} lacks {lacking} ({needs})"


def _refuse_repeated_columns(header: _Header) -> None:
    keys = [_key(cell) for cell in header.cells]
    for position in header.positions.values():
        if keys.count(keys[position]) > 1:
            raise UnreadableFileError(f'the column "{header.cells[position]}" appears twice')


def _table(header: _Header, records: Iterable[tuple[int, list[str]]]) -> Table:
    width = max(position for position, cell in enumerate(header.cells, 1) if cell)
    named_columns = header.cells[:width]
    found: dict[int, dict[str, str]] = {}
    too_wide = set()
    for number, cells in records:
        # Exports that were pasted together repeat their header.
        if any(cells) and cells[:width] != named_columns:
            cells += [""] * (width - len(cells))
            found[number] = {field: cells[at] for field, at in header.positions.items()}
        if any(cells[width:]):
            too_wide.add(number)
    notation = _notation(list(found.values()), header.columns)
    rows = [
        Row(number, cells, notation, flaw=_TOO_WIDE if number in too_wide else "")
        for number, cells in found.items()
    ]
    return Table(header.columns, rows)


def _notation(rows: Sequence[Mapping[str, str]], columns: ColumnMap) -> Notation:
    def texts(fields: Sequence[str]) -> Iterator[str]:
        return (row[field] for row in rows for field in fields if field in row)

    return Notation(decimal_mark_of(texts(columns.numbers)), date_order_of(texts(columns.dates)))
