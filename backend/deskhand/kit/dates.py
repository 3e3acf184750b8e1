"""Dates as people and spreadsheets write them. A ValueError completes 'the date "x" ...'."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import date
from typing import Literal

DateOrder = Literal["day first", "month first"]

_MONTHS = "january february march april may june july august september october november december"
_MONTH_NUMBERS = {
    spelling: number
    for number, name in enumerate(_MONTHS.split(), 1)
    for spelling in (name, name[:3], name[:4])
}
_TIME = r"(?:(?:T|,? )\d{1,2}:\d\d.*)?"
_YEAR_FIRST = re.compile(rf"(\d{{4}})[-/.](\d\d?)[-/.](\d\d?){_TIME}")
_YEAR_LAST = re.compile(rf"(\d\d?)[-/.](\d\d?)[-/.](\d{{4}}){_TIME}")
_NAMED_MONTH = (
    re.compile(rf"(?P<day>\d\d?)[ -](?P<month>[A-Za-z]+)[.,]?[ -](?P<year>\d{{4}}){_TIME}"),
    re.compile(rf"(?P<month>[A-Za-z]+)\.? (?P<day>\d\d?),? (?P<year>\d{{4}}){_TIME}"),
)


def parse_date(text: str, order: DateOrder | None = None) -> date:
    """`order` settles only what could be read two ways, such as 01/02/2027."""
    readings = _readings(text)
    days = set(readings.values())
    if len(days) > 1:
        if order is None:
            raise ValueError(f"could be {min(days)} or {max(days)}; write it as YYYY-MM-DD")
        return readings[order]
    if not days:
        raise ValueError("is not a date; write it as YYYY-MM-DD")
    return days.pop()


def date_order_of(texts: Iterable[str]) -> DateOrder | None:
    """The order that all dates such as 31/01/2027 agree on, if there is one."""
    orders = {order for text in set(texts) if len(found := _readings(text)) == 1 for order in found}
    return orders.pop() if len(orders) == 1 else None


def _readings(text: str) -> dict[DateOrder, date]:
    readings = {}
    for order, parts in _candidates(text).items():
        with suppress(ValueError):
            readings[order] = date(*parts)
    return readings


def _candidates(text: str) -> dict[DateOrder, tuple[int, int, int]]:
    if match := _YEAR_LAST.fullmatch(text):
        first, second, year = map(int, match.groups())
        return {"day first": (year, second, first), "month first": (year, first, second)}
    parts = _unambiguous_parts(text)
    return {"day first": parts, "month first": parts} if parts else {}


def _unambiguous_parts(text: str) -> tuple[int, int, int] | None:
    if match := _YEAR_FIRST.fullmatch(text):
        return int(match[1]), int(match[2]), int(match[3])
    for form in _NAMED_MONTH:
        if (match := form.fullmatch(text)) and match["month"].lower() in _MONTH_NUMBERS:
            return int(match["year"]), _MONTH_NUMBERS[match["month"].lower()], int(match["day"])
    return None
