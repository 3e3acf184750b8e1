"""A table's rows, with their cells read as values."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from decimal import Decimal
from functools import lru_cache
from typing import TypeVar

from deskhand.kit.dates import DateOrder, parse_date
from deskhand.kit.imports import Imported
from deskhand.kit.numbers import parse_number

T = TypeVar("T")

YES_OR_NO = {
    **dict.fromkeys(["yes", "y", "true", "t", "1", "sim", "verdadeiro"], True),
    **dict.fromkeys(["no", "n", "false", "f", "0", "nao", "falso"], False),
}
_SEPARATORS = re.compile(r"[\s_]+|(?<=\w)-")
_ACCENTS = re.compile(r"[\u0300-\u036f]")
_NOTHING = {"", "-", "--", "–", "—", "n/a", "n/d", "none", "null"}
_LONGEST_KEYWORD = 100
_ROUNDED_BY_SPREADSHEET = re.compile(r"\d(?:[.,]\d+)?E\+\d+", re.IGNORECASE)


class RowError(Exception):
    """One row cannot be used. The rest of the file can."""

    def __init__(self, number: int, cause: str) -> None:
        super().__init__(f"row {number}: {cause}")
        self.number = number


class UnclearVisibilityError(RowError):
    """The row may be saying "draft", so no earlier version of its record may stand in."""


@dataclass(frozen=True)
class Notation:
    """How this file writes numbers and dates, as far as its unambiguous cells show."""

    decimal_mark: str | None = None
    date_order: DateOrder | None = None


@dataclass(frozen=True, slots=True)
class Row:
    number: int
    """As a spreadsheet counts: a cell with line breaks is still one row."""
    cells: Mapping[str, str]
    """By field name, for the columns that the file has."""
    notation: Notation = Notation()
    flaw: str = ""
    """Why none of the cells can be trusted, if so."""
    nested: Mapping[str, Sequence["Row"]] = field(default_factory=dict)
    """The objects within a JSON entry, such as a product's variants."""

    def __getitem__(self, field: str) -> str:
        return self.cells.get(field, "")

    def with_cells(self, cells: Mapping[str, str]) -> "Row":
        return replace(self, cells={**self.cells, **cells})

    def checked(self) -> "Row":
        if self.flaw:
            raise RowError(self.number, self.flaw)
        return self

    def keyword(self, field: str) -> str:
        """Without styling or accents: "In_Stock." gives "in stock", "1.0" gives "1"."""
        return _keyword(self[field][:_LONGEST_KEYWORD])

    def has(self, field: str) -> bool:
        """False for an empty cell, and for what people type to mean one."""
        return self[field][:_LONGEST_KEYWORD].casefold() not in _NOTHING

    def code(self, field: str) -> str:
        """An identifier, without the apostrophe that stops spreadsheets taking it for a number."""
        if _ROUNDED_BY_SPREADSHEET.fullmatch(self[field]):
            raise self.error(field, "was rounded by a spreadsheet; format the column as text")
        return self[field].removeprefix("'")

    def flag(self, field: str) -> bool | None:
        return self.choice(field, YES_OR_NO, "yes or no")

    def choice(self, field: str, meanings: Mapping[str, T], expected: str) -> T | None:
        if not self[field]:
            return None
        keyword = self.keyword(field)
        if keyword not in meanings:
            raise self.error(field, f"is not {expected}")
        return meanings[keyword]

    def visibility(self, field: str, meanings: Mapping[str, bool], expected: str) -> bool | None:
        """A `choice` in a column that says whether shoppers may see the row."""
        if self[field] and self.keyword(field) not in meanings:
            raise self.error(field, f"is not {expected}", UnclearVisibilityError)
        return self.choice(field, meanings, expected)

    def decimal(self, field: str) -> Decimal | None:
        return self._parsed(field, lambda text: parse_number(text, self.notation.decimal_mark))

    def amount(self, field: str) -> Decimal | None:
        value = self.decimal(field)
        if value is not None and value < 0:
            raise self.error(field, "is negative")
        return value

    def count(self, field: str) -> int | None:
        value = self.decimal(field)
        if value is not None and value != int(value):
            raise self.error(field, "is not a whole number")
        return None if value is None else int(value)

    def day(self, field: str) -> date | None:
        if not self.has(field):
            return None
        return self._parsed(field, lambda text: parse_date(text, self.notation.date_order))

    def error(self, field: str, cause: str, kind: type[RowError] = RowError) -> RowError:
        text = " ".join(self[field].split())
        shown = text if len(text) <= 60 else f"{text[:59]}…"
        return kind(self.number, f'the {field.replace("_", " ")} "{shown}" {cause}')

    def _parsed(self, field: str, parse: Callable[[str], T]) -> T | None:
        try:
            return parse(self[field]) if self[field] else None
        except ValueError as error:
            raise self.error(field, str(error)) from error


@lru_cache(maxsize=1024)
def _keyword(text: str) -> str:
    bare = _ACCENTS.sub("", unicodedata.normalize("NFKD", text).casefold())
    return _SEPARATORS.sub(" ", bare).strip(" .").removesuffix(".0")


def first_text(rows: Iterable[Row], field: str) -> str:
    """Exports write what a group's rows share only once."""
    for row in rows:
        if text := row.cells.get(field):
            return text
    return ""


def build_records(
    rows: Iterable[Row],
    build: Callable[[Sequence[Row], list[RowError]], T | None],
) -> Imported[T]:
    """One record for the rows that share an id.

    `build` adds to its list each row that it does without, raises RowError to give up the whole
    record, and returns None for a record that is hidden or has no usable row.
    """
    errors: list[RowError] = []
    records, faulty, hidden = [], set(), set()
    for key, group in _group_by_id(rows, errors).items():
        record, skipped = _build_one(group, build)
        errors += skipped
        if record is not None:
            records.append(record)
        elif not skipped:
            hidden.add(key)
        elif not any(isinstance(error, UnclearVisibilityError) for error in skipped):
            faulty.add(key)
    problems = dict.fromkeys(str(error) for error in sorted(errors, key=lambda e: e.number))
    return Imported(records, list(problems), frozenset(faulty), frozenset(hidden))


def _build_one(
    group: Sequence[Row], build: Callable[[Sequence[Row], list[RowError]], T | None]
) -> tuple[T | None, list[RowError]]:
    skipped: list[RowError] = []
    try:
        # A flawed row may be the only one that says "draft", or whose order this is.
        return build([row.checked() for row in group], skipped), skipped
    except RowError as error:
        cause = f"it belongs with row {error.number}, which was skipped"
        return None, [
            error,
            *(RowError(r.number, cause) for r in group if r.number != error.number),
        ]


def _group_by_id(rows: Iterable[Row], errors: list[RowError]) -> dict[str, list[Row]]:
    groups: dict[str, list[Row]] = {}
    for row in rows:
        try:
            if not (key := row.code("id")):
                raise RowError(row.number, row.flaw or "the id is missing")
            groups.setdefault(key, []).append(row)
        except RowError as error:
            errors.append(error)
    return groups
