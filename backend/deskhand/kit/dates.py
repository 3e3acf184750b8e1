"""Dates as people and spreadsheets write them. A ValueError completes 'the date "x" ...'."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import date, time
from functools import lru_cache
from typing import Literal

from babel.dates import get_month_names

DateOrder = Literal["day first", "month first"]

_MONTH_NUMBERS = {
    spelling: number
    for language in ("en", "pt")
    for number, name in get_month_names(locale=language).items()
    for spelling in (name.lower(), name.lower()[:3], name.lower()[:4])
}
_TIME = r"(?:(?:T|,? )\d{1,2}:\d\d.*)?"
_CLOCK = re.compile(r"[T ]([01]?\d|2[0-3]):([0-5]\d)(?::\d\d)?\s?([AP]M)?", re.IGNORECASE)
_YEAR = r"(?P<year>\d{4}|\d\d)"
_GAP = "(?: de |[-/ ])"
_YEAR_FIRST = re.compile(rf"(\d{{4}})[-/.](\d\d?)[-/.](\d\d?){_TIME}")
# With hyphens, two digits at the end are as likely the day as the year.
_YEAR_LAST = re.compile(rf"(\d\d?)[-/.](\d\d?)(?:[-/.](?=\d{{4}})|[/.]){_YEAR}{_TIME}")
_NAMED_MONTH = (
    re.compile(rf"(?P<day>\d\d?){_GAP}(?P<month>[^\W\d]+)[.,]?{_GAP}{_YEAR}{_TIME}"),
    re.compile(rf"(?P<month>[A-Za-z]+)\.? (?P<day>\d\d?),? (?P<year>\d{{4}}){_TIME}"),
)


@lru_cache(maxsize=1024)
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


def time_of_day(text: str) -> time | None:
    """The hour and minute written after a date, if any."""
    if not (match := _CLOCK.search(text)):
        return None
    hour, half = int(match[1]), (match[3] or "").upper()
    return time(hour % 12 + 12 * (half == "PM") if half else hour, int(match[2]))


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
        first, second, year = int(match[1]), int(match[2]), _year(match)
        return {"day first": (year, second, first), "month first": (year, first, second)}
    parts = _unambiguous_parts(text)
    return {"day first": parts, "month first": parts} if parts else {}


def _unambiguous_parts(text: str) -> tuple[int, int, int] | None:
    if match := _YEAR_FIRST.fullmatch(text):
        return int(match[1]), int(match[2]), int(match[3])
    for form in _NAMED_MONTH:
        if (match := form.fullmatch(text)) and match["month"].lower() in _MONTH_NUMBERS:
            return _year(match), _MONTH_NUMBERS[match["month"].lower()], int(match["day"])
    return None


def _year(match: re.Match[str]) -> int:
    return int(match["year"]) + (2000 if len(match["year"]) == 2 else 0)
