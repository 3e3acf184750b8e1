"""Tables in Excel and OpenDocument workbooks."""

import io
import re
import zipfile
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    CellError,
    MergedCellsNotSupported,
    PasswordError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from deskhand.kit.archives import refuse_oversized_archive
from deskhand.kit.imports import UnreadableFileError
from deskhand.kit.rows import Row
from deskhand.kit.tables.cells import cell_text
from deskhand.kit.tables.columns import ColumnMap, Table
from deskhand.kit.tables.grids import Header, Line, no_header_error, possible_headers, table_under
from deskhand.kit.text_files import read_bytes

MAX_SHEET_CELLS = 10_000_000

# An encrypted .xlsx is a container of the old .xls kind that holds a stream of this name.
_ENCRYPTED = "EncryptedPackage".encode("utf-16le")
_FILLED_CELL = re.compile(rb'<(?:\w+:)?c r="([A-Z]{1,3})(\d{1,7})"[^<>/]*><[^/]')


def read_workbook(path: Path, maps: Sequence[ColumnMap]) -> Table:
    data = read_bytes(path)
    refuse_oversized_archive(data)
    _refuse_far_cells(data)
    try:
        return _first_table(CalamineWorkbook.from_filelike(io.BytesIO(data)), maps)
    except CalamineError as error:
        if isinstance(error, PasswordError) or _ENCRYPTED in data:
            cause = "the workbook is protected by a password; save a copy without one"
        else:
            cause = f"the file cannot be read as a workbook ({error}); save it again as .xlsx"
        raise UnreadableFileError(cause) from error


def _refuse_far_cells(data: bytes) -> None:
    """The library sets memory aside for every cell up to the farthest, filled or not."""
    if not zipfile.is_zipfile(io.BytesIO(data)):
        return
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        for name in archive.namelist():
            if name.startswith("xl/worksheets/"):
                _refuse_span(*_span(archive.read(name)))


def _span(sheet_xml: bytes) -> tuple[int, int]:
    last_rows = {cell[1]: cell[2] for cell in _FILLED_CELL.finditer(sheet_xml)}
    height = max(map(int, last_rows.values()), default=0)
    return height, max(map(_column_number, last_rows), default=0)


def _column_number(letters: bytes) -> int:
    return sum((letter - ord("A") + 1) * 26**at for at, letter in enumerate(reversed(letters)))


def _refuse_span(height: int, width: int) -> None:
    if height * width > MAX_SHEET_CELLS:
        raise UnreadableFileError(
            f"a sheet reaches row {height} and column {width}, over the limit of "
            f"{MAX_SHEET_CELLS:,} cells; split it, or delete stray cells far from the table"
        )


def _first_table(workbook: CalamineWorkbook, maps: Sequence[ColumnMap]) -> Table:
    """A later sheet may hold suppliers or last year's prices, so it is reported and not read."""
    tables = _sheets_with_a_header(workbook, maps)
    first, header = next(tables)
    table = table_under(header, _lines(first))
    for sheet, other in tables:
        flaw = (
            f'the sheet "{sheet.name}" has a header here too, but only "{first.name}" is read; '
            "hide it, or save it as a file of its own"
        )
        table.rows.append(Row(other.number, {}, flaw=flaw))
    return table


def _sheets_with_a_header(
    workbook: CalamineWorkbook, maps: Sequence[ColumnMap]
) -> Iterator[tuple[CalamineSheet, Header]]:
    tried: list[Header] = []
    for sheet in _visible_sheets(workbook):
        headers = list(possible_headers(_lines(sheet), maps))
        tried += headers
        if header := next((each for each in headers if not each.match.missing), None):
            yield sheet, header
    if all(header.match.missing for header in tried):
        raise no_header_error(tried, maps)


def _visible_sheets(workbook: CalamineWorkbook) -> Iterator[CalamineSheet]:
    for about in workbook.sheets_metadata:
        if about.visible == SheetVisibleEnum.Visible and about.typ == SheetTypeEnum.WorkSheet:
            try:
                yield workbook.get_sheet_by_name(about.name, load_merged_cells=True)
            except MergedCellsNotSupported:
                yield workbook.get_sheet_by_name(about.name, load_merged_cells=False)


def _lines(sheet: CalamineSheet) -> Iterator[Line]:
    if sheet.start is None:
        return
    _refuse_span(sheet.height, sheet.width)
    merged, above = _merged_with_above(sheet, sheet.start[1]), [""] * sheet.width
    rows: Iterator[Sequence[object]] = sheet.iter_rows(preserve_errors=True)
    for index, values in enumerate(rows):
        cells = [_text(value) if value != "" else "" for value in values]
        for column in merged.get(index, ()):
            cells[column] = above[column]
        yield index + 1, cells
        above = cells


def _merged_with_above(sheet: CalamineSheet, first_column: int) -> dict[int, list[int]]:
    """A value merged down several rows is stored in the first, but is meant for them all."""
    columns: dict[int, list[int]] = {}
    last_row = sheet.end[0] if sheet.end else 0
    with suppress(MergedCellsNotSupported):
        for (top, left), (bottom, _) in sheet.merged_cell_ranges:
            if 0 <= left - first_column < sheet.width:
                for row in range(top + 1, min(bottom, last_row) + 1):
                    columns.setdefault(row, []).append(left - first_column)
    return columns


def _text(value: object) -> str:
    return value.value if isinstance(value, CellError) else cell_text(value)
