"""Tables in JSON: a list of objects, alone or wrapped in an object, or an object a line."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import orjson

from deskhand.kit.imports import UnreadableFileError
from deskhand.kit.tables.columns import ColumnMap, Table, header_key
from deskhand.kit.tables.entries import Entry, holds_objects, match_of, table_of
from deskhand.kit.text_files import read_text

_DEEPEST_WRAPPING = 3
_EXCERPT_LENGTH = 20


def read_json(path: Path, maps: Sequence[ColumnMap]) -> Table:
    document = parse_json(read_text(path))
    entries = _unwrapped(document, maps) if isinstance(document, dict) else document
    if not isinstance(entries, list):
        raise UnreadableFileError("the JSON must be a list of objects")
    return table_of(dict(enumerate(entries, 1)), maps)


def read_json_lines(path: Path, maps: Sequence[ColumnMap]) -> Table:
    lines = enumerate(read_text(path).split("\n"), 1)
    return table_of({at: parse_json(line, at) for at, line in lines if line.strip()}, maps)


def parse_json(text: str, first_line: int = 1) -> Any:
    try:
        return orjson.loads(text)
    except orjson.JSONDecodeError as error:
        place = f"line {first_line + error.lineno - 1}, column {error.colno}"
        found = text[error.pos : error.pos + _EXCERPT_LENGTH].partition("\n")[0]
        where = f"{place}, at `{found}`" if found else f"{place}, where it is cut off"
        raise UnreadableFileError(f"the JSON is broken at {where}: {error.msg}") from error


def _unwrapped(document: Entry, maps: Sequence[ColumnMap]) -> list[object]:
    lists = _lists_within(document, _DEEPEST_WRAPPING)
    own = match_of([document], maps)
    if not own.missing:
        # It may be one record, whose variants or items are not records themselves.
        fields = {key for keys in own.found.values() for key in keys}
        lists = {name: found for name, found in lists.items() if header_key(name) not in fields}
    filled = {name: found for name, found in lists.items() if holds_objects(found)}
    fitting = [name for name, found in filled.items() if not match_of(found, maps).missing]
    if len(fitting) > 1:
        raise UnreadableFileError(
            f'both "{fitting[0]}" and "{fitting[1]}" could be the list; keep one'
        )
    if fitting:
        return lists[fitting[0]]
    if own.missing and (filled or list(lists.values()) == [[]]):
        return max(lists.values(), key=len)
    return [document]


def _lists_within(document: Entry, depth: int) -> dict[str, list[object]]:
    lists: dict[str, list[object]] = {}
    for name, value in document.items():
        if isinstance(value, list):
            lists[name] = value
        elif isinstance(value, dict) and depth > 1:
            inner = _lists_within(value, depth - 1)
            lists |= {f"{name}.{member}": found for member, found in inner.items()}
    return lists
