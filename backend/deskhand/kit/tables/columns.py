"""What a file may call its columns, and which of several maps fits it."""

import re
import unicodedata
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache

from deskhand.kit.dates import date_order_of
from deskhand.kit.numbers import decimal_mark_of, is_currency
from deskhand.kit.rows import Notation, Row

_BRACKETED = re.compile(r"\(([^()]*)\)")


@lru_cache(maxsize=4096)
def header_key(header: str) -> str:
    """Makes `Product ID` equal to `product_id`, `Preço` to `preco`, `Price (USD)` to `price`."""
    header = _BRACKETED.sub(lambda note: "" if is_currency(note[1]) else note[0], header)
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", header).casefold()))


def spelled(headers: Mapping[str, str]) -> dict[str, list[str]]:
    """A short way to write a map's headers: for each field, one text with spaces between them."""
    return {name: spellings.split() for name, spellings in headers.items()}


@dataclass(frozen=True, eq=False)
class ColumnMap:
    name: str
    headers: Mapping[str, Sequence[str]]
    """For each field, the headers that it may have, best first. Other columns are never read."""
    required: Sequence[str]
    numbers: Sequence[str] = ()
    dates: Sequence[str] = ()
    marks: Sequence[str] = ()
    """Headers peculiar to a platform. If any are given, the file must have one of them."""
    lists: Sequence[str] = ()
    """Fields that JSON or XML may give several values, which become the lines of one cell."""
    pairs: Sequence[str] = ()
    """Fields in which JSON may name values freely, which become lines such as `Size: S`."""
    nested: Mapping[str, "ColumnMap"] = field(default_factory=dict)
    """Fields in which JSON may hold objects, which become rows within the row."""

    @cached_property
    def keys(self) -> dict[str, list[str]]:
        return {name: list(map(header_key, headers)) for name, headers in self.headers.items()}

    def match(self, keys: Collection[str]) -> "Match":
        is_marked = not self.marks or any(header_key(mark) in keys for mark in self.marks)
        found = {
            name: present
            for name, own in self.keys.items()
            if is_marked and (present := [key for key in own if key in keys])
        }
        return Match(self, found)

    def notation(self, rows: Sequence[Mapping[str, str]]) -> Notation:
        def texts(fields: Sequence[str]) -> Iterator[str]:
            return (row[name] for row in rows for name in fields if name in row)

        return Notation(decimal_mark_of(texts(self.numbers)), date_order_of(texts(self.dates)))


@dataclass(frozen=True)
class Match:
    columns: ColumnMap
    found: Mapping[str, Sequence[str]]
    """For each field that the file has, its keys there, best first."""

    @property
    def missing(self) -> list[str]:
        """Each required field needs a column of its own; a shared one goes to the later field."""
        owners = {self.found[name][0]: name for name in self.columns.required if name in self.found}
        return [name for name in self.columns.required if name not in owners.values()]


@dataclass(frozen=True)
class Table:
    columns: ColumnMap
    rows: list[Row]
    headers: Mapping[str, str] = field(default_factory=dict)
    """For each field, its header as it was written, where the file has a header row."""
    unread: Sequence[str] = ()
    """The other headers."""

    def notes_on(self, name: str) -> list[str]:
        """What a header has in brackets, such as the EUR of `Price (EUR)`."""
        return _BRACKETED.findall(self.headers.get(name, ""))


def best_match(keys: Collection[str], maps: Iterable[ColumnMap]) -> Match:
    """The first map that lacks nothing, or else the one that comes nearest."""
    return max((columns.match(keys) for columns in maps), key=closeness)


def closeness(match: Match) -> tuple[bool, int]:
    return (False, len(match.found)) if match.missing else (True, 0)


def lacks(match: Match, maps: Sequence[ColumnMap]) -> str:
    return f"lacks {_names(match.columns, match.missing)} ({needs(maps)})"


def needs(maps: Sequence[ColumnMap]) -> str:
    """A platform's own export has what it needs, so only hand-made forms are spelled out."""
    forms = [columns for columns in maps if not columns.marks] or maps
    return "; ".join(f"{each.name} needs {_names(each, each.required)}" for each in forms)


def _names(columns: ColumnMap, fields: Sequence[str]) -> str:
    return " and ".join(f'"{columns.headers[name][0]}"' for name in fields)
