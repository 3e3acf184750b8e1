"""Runs one untrusted query on a throw-away database, read-only and within limits."""

import sqlite3
import time
from collections.abc import Sequence
from contextlib import closing
from decimal import Decimal
from itertools import count
from typing import NamedTuple

Value = str | int | float | None
Row = tuple[Value, ...]

_SECONDS = 2.0
_STEPS, _STEPS_A_ROW, _STEPS_BETWEEN_CHECKS = 100_000, 200, 1000
# SQLite's heap limit is for the whole process, the real database included. So memory is bounded
# by these, by the steps, and by sorts that spill to a temporary file.
_LIMITS = {
    sqlite3.SQLITE_LIMIT_LENGTH: 2000,
    sqlite3.SQLITE_LIMIT_EXPR_DEPTH: 50,
    sqlite3.SQLITE_LIMIT_LIKE_PATTERN_LENGTH: 100,
    sqlite3.SQLITE_LIMIT_VDBE_OP: 25_000,
    sqlite3.SQLITE_LIMIT_ATTACHED: 0,
}
_FUNCTIONS = frozenset(
    """count sum avg min max abs round coalesce ifnull nullif like lower upper trim length instr
    substr substring date datetime strftime julianday current_date""".split()  # noqa: SIM905
)


class QueryError(Exception):
    """Worded for the query's author, whose text it may quote."""


class Table(NamedTuple):
    name: str
    columns: dict[str, str]
    """Each with its SQL type."""
    rows: Sequence[Row]


class Selected(NamedTuple):
    rows: list[Row]
    has_more: bool
    columns_read: set[str]


def select(tables: Sequence[Table], sql: str, most_rows: int) -> Selected:
    """It blocks, so call it in a thread."""
    with closing(sqlite3.connect(":memory:", isolation_level=None)) as db:
        _fill(db, tables)
        columns_read = _make_read_only(db)
        _limit(db, _STEPS + _STEPS_A_ROW * sum(len(table.rows) for table in tables))
        try:
            rows = db.execute(sql).fetchmany(most_rows + 1)
        except (sqlite3.Error, MemoryError, ValueError) as error:
            raise QueryError(_explained(error)) from error
    return Selected(rows[:most_rows], len(rows) > most_rows, columns_read)


def _fill(db: sqlite3.Connection, tables: Sequence[Table]) -> None:
    db.execute("PRAGMA temp_store = FILE")
    db.create_aggregate("sum", 1, _Sum)  # type: ignore[arg-type]
    db.create_aggregate("avg", 1, _Average)  # type: ignore[arg-type]
    for name, columns, rows in tables:
        db.execute(f"CREATE TABLE {name} ({', '.join(map(' '.join, columns.items()))})")
        db.executemany(f"INSERT INTO {name} VALUES ({', '.join('?' * len(columns))})", rows)


def _make_read_only(db: sqlite3.Connection) -> set[str]:
    """Gives a set that fills with the columns that a query reads."""
    columns_read: set[str] = set()

    def authorize(action: int, _table: str | None, name: str | None, *_: str | None) -> int:
        if action == sqlite3.SQLITE_READ:
            columns_read.add(name or "")
        is_harmless = action == sqlite3.SQLITE_FUNCTION and name in _FUNCTIONS
        is_reading = action in (sqlite3.SQLITE_SELECT, sqlite3.SQLITE_READ)
        return sqlite3.SQLITE_OK if is_reading or is_harmless else sqlite3.SQLITE_DENY

    db.set_authorizer(authorize)
    return columns_read


def _limit(db: sqlite3.Connection, most_steps: int) -> None:
    for limit, value in _LIMITS.items():
        db.setlimit(limit, value)
    deadline, steps = time.monotonic() + _SECONDS, count(step=_STEPS_BETWEEN_CHECKS)
    db.set_progress_handler(
        lambda: next(steps) > most_steps or time.monotonic() > deadline, _STEPS_BETWEEN_CHECKS
    )


def _explained(error: Exception) -> str:
    code = getattr(error, "sqlite_errorcode", None)
    if code == sqlite3.SQLITE_INTERRUPT or isinstance(error, MemoryError):
        return "The query is too much work. Write a simpler one."
    if "not authorized" in str(error):
        return f"{error}. A query may only read, with: {', '.join(sorted(_FUNCTIONS))}."
    return str(error)


class _Sum:
    """In place of SQLite's own, which adds in binary and so drifts from the cent."""

    def __init__(self) -> None:
        self._total, self._count = Decimal(0), 0

    def step(self, value: Value) -> None:
        if value is not None:
            self._total += Decimal(str(value))
            self._count += 1

    def finalize(self) -> float | None:
        return float(self._total) if self._count else None


class _Average(_Sum):
    def finalize(self) -> float | None:
        return float(self._total / self._count) if self._count else None
