"""Tables in text, with commas, semicolons, tabs or bars between the cells."""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from deskhand.kit.imports import UnreadableFileError
from deskhand.kit.tables.columns import ColumnMap, Table
from deskhand.kit.tables.grids import Header, Line, no_header_error, possible_headers, table_under
from deskhand.kit.text_files import MAX_FILE_BYTES, read_text

_SEPARATORS = ",;\t|"
_LINE = re.compile(r".*\n|.+")
_TOO_WIDE = "it has more cells than the header; quote any cell that holds the separator"
_SHORT_ROWS_OF_A_TYPED_FILE = 0.1

# Shop editors paste whole pictures into descriptions, far beyond the default of 128 KiB a cell.
csv.field_size_limit(MAX_FILE_BYTES)


def read_delimited(path: Path, maps: Sequence[ColumnMap]) -> Table:
    text = read_text(path)
    separator, header = _find_header(text, maps)
    lines = _lines(text, separator)
    if not text.rstrip(" ").endswith("\n"):
        lines = _unless_cut_off(header, lines)
    return table_under(header, lines, too_wide=_TOO_WIDE)


def _lines(text: str, separator: str) -> Iterator[Line]:
    source = (line[0] for line in _LINE.finditer(text))
    reader = csv.reader(source, delimiter=separator, skipinitialspace=True, strict=True)
    number = 0
    try:
        for number, cells in enumerate(reader, 1):
            yield number, list(map(str.strip, cells))
    except csv.Error as error:
        raise UnreadableFileError(
            f"row {number + 1}: a quotation mark is not closed or not doubled, or the file is "
            "cut off there, so the rows after it cannot be told apart"
        ) from error


def _find_header(text: str, maps: Sequence[ColumnMap]) -> tuple[str, Header]:
    """The right separator is the one under which a row spells the required headers."""
    tried = []
    for separator in _SEPARATORS:
        # Under a wrong separator, sound quoting looks broken.
        with suppress(UnreadableFileError):
            for header in possible_headers(_lines(text, separator), maps):
                if not header.match.missing:
                    return separator, header
                tried.append(header)
    raise no_header_error(tried, maps)


def _unless_cut_off(header: Header, lines: Iterable[Line]) -> Iterator[Line]:
    """Programs write every cell, while people who leave out the last ones do so throughout."""
    width, are_short = header.width, []
    for number, cells in lines:
        if number > header.number and any(cells):
            are_short.append(len(cells) < width)
        yield number, cells
    *earlier, last_is_short = are_short or [True]
    if last_is_short and sum(earlier) <= _SHORT_ROWS_OF_A_TYPED_FILE * len(earlier):
        raise UnreadableFileError(
            f"row {number}: the file ends in the middle of this row, as if cut off while being "
            "copied; if it is whole, end it with a line break"
        )
