"""Admits only the queries whose every result is a fact of the records.

The text up to the table's name must match a small grammar: stored columns, or one aggregate of
one, from a single table. What follows can only pick, group and sort that table's rows. So no
literal, sum of the author's own or row multiplied by a join can reach a result.
"""

import re
from typing import NamedTuple

from deskhand.agents.purchases.sandbox import QueryError
from deskhand.agents.purchases.tables import COLUMNS, Kind

MOST_COLUMNS = 5

_STRING = re.compile(r"'[^']*'")
# With no comment, quoted name or parameter, SQLite finds the strings just where `_STRING` does.
_UNPLAIN = re.compile(r"[^\w\s(),.*<>=!+/%|~-]|--|/\*", re.ASCII)
_SELECT = re.compile(
    r"select (?:distinct )?(?P<results>.+?) from (?P<table>\w+)(?: (?:as )?\w+)??"
    r"(?P<clauses> (?:where|group by|order by|limit)\b.*)?"
)
_RESULT = re.compile(
    r"(?:(?P<function>count|sum|avg|min|max) ?\( ?(?P<distinct>distinct )?)?"
    r"(?:[a-z]\w*\.)?(?P<name>\w+|\*)(?(function) ?\))(?: as (?P<alias>\w+))?"
)
_BRACKETED = re.compile(r"\([^()]*\)")
_GROUPING = re.compile(r" group by (.*?)(?:having|order by|limit|window|$)")
_ADDABLE = ("total", "amount", "quantity")
_FIGURES = (*_ADDABLE, "price")
_ORDERED = (*_FIGURES, "placed_on", "delivered_on")
_TAKES = {"sum": _ADDABLE, "avg": _FIGURES, "min": _ORDERED, "max": _ORDERED}


class Result(NamedTuple):
    """A column of the result."""

    function: str | None
    name: str
    kind: Kind
    alias: str | None


def results_of(sql: str) -> list[Result]:
    """Raises QueryError, saying what to write instead."""
    statement = _SELECT.fullmatch(_plain(sql))
    if not statement or statement["table"] not in COLUMNS:
        raise QueryError(
            "Write SELECT … FROM orders or FROM items, then WHERE, GROUP BY, ORDER BY or LIMIT. "
            "No JOIN: items has its order's status and dates."
        )
    table = statement["table"]
    results = [_result(written.strip(), table) for written in statement["results"].split(",")]
    if len(results) > MOST_COLUMNS:
        raise QueryError(f"Select {MOST_COLUMNS} columns at most.")
    if any(result.function for result in results):
        _require_grouping(results, statement["clauses"] or "", table)
    return results


def _plain(sql: str) -> str:
    """In lower case and on one line, with a mark in place of each string."""
    bare = _STRING.sub("~", sql).strip().removesuffix(";")
    if _UNPLAIN.search(bare):
        raise QueryError("Write one statement, with no comments, parameters or quoted names.")
    plain = " ".join(bare.lower().split())
    # Nested queries can grow without bound while they are compiled, before any limit applies.
    if "union" in plain or re.search(r"with\b", plain) or plain.count("select") > 2:
        raise QueryError("Use no UNION or WITH, and one subquery at most.")
    return plain


def _result(written: str, table: str) -> Result:
    columns = COLUMNS[table]
    if found := _RESULT.fullmatch(written):
        function, name, alias = found["function"], found["name"], found["alias"]
        if function == "count" and (name in columns or name == "*"):
            return Result(function, _counted(name, table, bool(found["distinct"])), "number", alias)
        if name in columns and name in _TAKES.get(function, columns) and not found["distinct"]:
            return Result(function, name, columns[name], alias)
    raise QueryError(
        f"Cannot select `{written}`. Select a bare column, or COUNT, SUM, AVG, MIN or MAX of one "
        f"that suits it, with no literal, arithmetic or other function. {table} has: "
        f"{', '.join(columns)}."
    )


def _counted(name: str, table: str, is_distinct: bool) -> str:
    """What a count is truly of, which its heading must say."""
    if is_distinct:
        return {"order_id": "orders", "product": "products"}.get(name, "values")
    return table if name in ("*", "order_id") else "values"


def _require_grouping(results: list[Result], clauses: str, table: str) -> None:
    """SQLite would put any one row's product beside the sum of them all."""
    while _BRACKETED.search(clauses):
        clauses = _BRACKETED.sub("~", clauses)
    grouping = _GROUPING.search(clauses)
    terms = grouping[1].split(",") if grouping else []
    keys = {re.sub(r"^[a-z]\w*\.", "", term.strip()) for term in terms}
    aliases = [result.alias for result in results]
    for place, (function, name, _, alias) in enumerate(results, 1):
        is_clear = alias not in COLUMNS[table] and aliases.count(alias) == 1
        if not function and keys.isdisjoint({name, str(place), alias if is_clear else name}):
            raise QueryError(f"Add {name} to GROUP BY, or leave it out.")
