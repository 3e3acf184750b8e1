"""The one table reader. A platform's export is a ColumnMap, not a parser."""

from collections.abc import Sequence
from pathlib import Path

from deskhand.kit.tables.columns import ColumnMap, Table, spelled
from deskhand.kit.tables.delimited import read_delimited
from deskhand.kit.tables.feeds import read_feed
from deskhand.kit.tables.json_lists import read_json, read_json_lines
from deskhand.kit.tables.workbooks import read_workbook

__all__ = ["JSON_SUFFIXES", "TABLE_SUFFIXES", "ColumnMap", "Table", "read_table", "spelled"]

_WORKBOOKS = dict.fromkeys([".xlsx", ".xlsm", ".xls", ".ods"], read_workbook)
_JSON = {".json": read_json, ".jsonl": read_json_lines, ".ndjson": read_json_lines}
_READERS = {**_WORKBOOKS, **_JSON, ".xml": read_feed}

TABLE_SUFFIXES = (".csv", ".tsv", *_WORKBOOKS)
JSON_SUFFIXES = tuple(_JSON)


def read_table(path: Path, maps: Sequence[ColumnMap]) -> Table:
    """Reads the file with the first map that fits its columns."""
    return _READERS.get(path.suffix.lower(), read_delimited)(path, maps)
