"""Tables in Excel and OpenDocument workbooks."""

import io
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


def read_workbook(path: Path, maps: Sequence[ColumnMap]) -> Table:
    data = read_bytes(path)
    refuse_oversized_archive(data)
    try:
        return _first_table(CalamineWorkbook.from_filelike(io.BytesIO(data)), maps)
    except CalamineError as error:
        if isinstance(error, PasswordError) or _ENCRYPTED in data:
            cause = "the workbook is protected by a password; save a copy without one"
        else:
            cause = f"the file cannot be read as a workbook ({error}); save it again as .xlsx"
        raise UnreadableFileError(cause) from error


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
    if sheet.height * sheet.width > MAX_SHEET_CELLS:
        raise UnreadableFileError(
            f'the sheet "{sheet.name}" spans over {MAX_SHEET_CELLS:,} cells; '
            "split it, or delete stray cells far from the table"
        )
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
