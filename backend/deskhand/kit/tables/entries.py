"""A list of objects, from JSON or XML, as a table with a row for each."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from deskhand.kit.imports import UnreadableFileError
from deskhand.kit.rows import Notation, Row
from deskhand.kit.tables.cells import cell_text
from deskhand.kit.tables.columns import ColumnMap, Match, Table, best_match, header_key, lacks

Entry = Mapping[str, Any]

# The member that an object such as {"id": 7, "name": "Mugs"} stands for.
_CHIEF_MEMBERS = ("amount", "value", "url", "src", "name", "title")


def table_of(entries: Mapping[int, object], maps: Sequence[ColumnMap]) -> Table:
    """`entries` are by row number."""
    keyed = {number: _keyed(entry) for number, entry in entries.items() if isinstance(entry, dict)}
    match = best_match({key for entry in keyed.values() for key in entry}, maps)
    if entries and match.missing:
        raise UnreadableFileError(f"every entry {lacks(match, maps)}")
    notation = match.columns.notation([_texts(match, entry) for entry in keyed.values()])
    rows = [
        _row(number, keyed[number], match, notation)
        if number in keyed
        else Row(number, {}, flaw="it is not an object")
        for number in entries
    ]
    return Table(match.columns, rows)


def match_of(entries: Sequence[object], maps: Sequence[ColumnMap]) -> Match:
    keys = {key for entry in entries if isinstance(entry, dict) for key in _keyed(entry)}
    return best_match(keys, maps)


def holds_objects(value: object) -> bool:
    return isinstance(value, list) and any(isinstance(each, dict) for each in value)


def _keyed(entry: Entry) -> Entry:
    """{"customer": {"email": ...}} also answers to `customer_email`."""
    inner = {
        header_key(f"{name} {member}"): held
        for name, value in entry.items()
        if isinstance(value, dict)
        for member, held in value.items()
    }
    return inner | {header_key(name): value for name, value in entry.items()}


def _value(entry: Entry, keys: Sequence[str]) -> object:
    """Entries need not agree on which of a field's names they use."""
    values = [entry[key] for key in keys if entry.get(key) not in (None, "", [], {})]
    return next((v for v in values if not isinstance(v, dict)), values[0]) if values else None


def _texts(match: Match, entry: Entry) -> dict[str, str]:
    fields = [*match.columns.numbers, *match.columns.dates]
    values = {name: _value(entry, match.found[name]) for name in fields if name in match.found}
    return {name: cell_text(value) for name, value in values.items() if isinstance(value, str)}


def _row(number: int, entry: Entry, match: Match, notation: Notation) -> Row:
    columns, cells, nested, flaw = match.columns, {}, {}, ""
    for name, keys in match.found.items():
        value = _value(entry, keys)
        if name in columns.nested and (holds_objects(value) or isinstance(value, dict)):
            nested[name] = _nested_rows(number, value, columns.nested[name], notation)
        elif name in columns.lists:
            cells[name] = "\n".join(_lines(value))
        elif name in columns.pairs:
            cells[name] = "\n".join(_pairs(value))
        elif isinstance(value := _single(value), list | dict):
            flaw = f"the {name.replace('_', ' ')} is not a single value"
        else:
            cells[name] = cell_text(value)
    inner_flaws = (row.flaw for rows in nested.values() for row in rows if row.flaw)
    return Row(number, cells, notation, flaw or next(inner_flaws, ""), nested)


def _nested_rows(number: int, value: object, columns: ColumnMap, notation: Notation) -> list[Row]:
    rows = []
    for each in _as_list(value):
        if isinstance(each, dict):
            entry = _keyed(each)
            rows.append(_row(number, entry, columns.match(entry), notation))
        else:
            rows.append(Row(number, {}, flaw=f"not all of {columns.name} are objects"))
    return rows


def _single(value: object) -> object:
    if isinstance(value, list) and len(value) == 1:
        value = value[0]
    if isinstance(value, dict):
        return next((value[name] for name in _CHIEF_MEMBERS if name in value), value)
    return value


def _lines(value: object) -> list[str]:
    return [cell_text(each) for each in map(_single, _as_list(value)) if each and _is_plain(each)]


def _pairs(value: object) -> Iterator[str]:
    """Both {"Size": "S"} and [{"name": "Size", "value": "S"}] say `Size: S`."""
    for each in _as_list(value):
        if not isinstance(each, dict):
            yield from _lines(each)
            continue
        members = [(each["name"], each.get("value"))] if "name" in each else each.items()
        yield from (f"{cell_text(n)}: {cell_text(held)}" for n, held in members if _is_plain(held))


def _as_list(value: object) -> list[object]:
    return value if isinstance(value, list) else [value]


def _is_plain(value: object) -> bool:
    return not isinstance(value, list | dict | None)
