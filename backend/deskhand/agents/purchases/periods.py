"""Reads a range of dates, such as "since March" or "in the last 30 days"."""

import re
from calendar import monthrange
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import date, timedelta
from typing import NamedTuple

from deskhand.agents.purchases.cues import UNITS, Cues

_DAY = timedelta(days=1)
_ISO = re.compile(r"\b(?P<year>\d{4})-(?P<month>\d\d)-(?P<day>\d\d)\b")
_YEAR = re.compile(r"(?<![\w$€£#.,])(?<![^\W\d]-)(?P<year>(?:19|20)\d\d)\b(?![.,]\d)")
_LEADS = ("since", "between", "after", "before", "until", "and")
# Until this day of March, "since March" hardly means the one that has only just begun.
_EARLY = 15


@dataclass(frozen=True)
class Period:
    """Both ends are included, and either may be open."""

    first: date | None = None
    last: date | None = None


class _Span(NamedTuple):
    first: date
    last: date


class _Moment(NamedTuple):
    kind: str
    match: re.Match[str]
    lead: str | None
    start: int
    """Where its lead starts."""

    def part(self, name: str) -> str | None:
        return self.match.groupdict().get(name)

    @property
    def lacks_year(self) -> bool:
        years = map(self.part, ("year", "last_year", "this_year"))
        return self.kind == "date" and not any(years)


class PeriodReader:
    def __init__(self, text: str, cues: Cues, today: date) -> None:
        self._cues, self._today = cues, today
        self.rest = text
        """With blanks in place of what was read."""
        self._moments = sorted(self._find(text), key=lambda moment: moment.match.start())
        for moment in self._moments:
            self._blank(moment.start, moment.match.end())
        self.names_a_time = bool(self._moments)

    def period(self) -> Period | None:
        """None for a date that does not exist, or times that make no single range."""
        try:
            match self._moments:
                case []:
                    return Period()
                case [only]:
                    return self._around(only)
                case [start, end]:
                    return self._between(start, end)
        except (ValueError, OverflowError):
            pass
        return None

    def _find(self, text: str) -> Iterator[_Moment]:
        def whole(name: str) -> re.Pattern[str]:
            return self._cues.pattern(name, r"\b(?:{})(?!\w)")

        dates = [("date", p) for p in (_ISO, whole("numeric_day"), whole("named_day"))]
        others = [(k, whole(k)) for k in ("rolling", "current", "previous", "today", "yesterday")]
        for kind, pattern in [*dates, *others, ("year", _YEAR)]:
            for match in pattern.finditer(self.rest):
                self._blank(*match.span())
                leads = ((n, self._cues.pattern(n).search(text, 0, match.start())) for n in _LEADS)
                lead = next(((name, at.start()) for name, at in leads if at), (None, match.start()))
                yield _Moment(kind, match, *lead)

    def _blank(self, start: int, end: int) -> None:
        self.rest = self.rest[:start] + ";".ljust(end - start) + self.rest[end:]

    def _around(self, moment: _Moment) -> Period:
        first, last = self._latest(moment, self._today)
        match moment.lead:
            case "since":
                is_just_begun = self._today.day <= _EARLY and first == self._today.replace(day=1)
                is_vague = moment.lacks_year and first != last
                return Period(first.replace(year=first.year - (is_just_begun and is_vague)))
            case "after":
                return Period(last + _DAY)
            case "before":
                return Period(last=first - _DAY)
            case "until":
                return Period(last=last)
        return Period(first, last)

    def _between(self, start: _Moment, end: _Moment) -> Period | None:
        if not (end.lead in ("until", "before") or (start.lead, end.lead) == ("between", "and")):
            return None
        if end.lacks_year:
            opening = self._latest(start, self._today)
            closing = self._span(end, opening.first.year)
            if closing.last < opening.first:
                closing = self._span(end, opening.first.year + 1)
        else:
            closing = self._span(end, self._today.year)
            opening = self._latest(start, closing.last)
        first = opening.last + _DAY if start.lead == "after" else opening.first
        last = closing.first - _DAY if end.lead == "before" else closing.last
        return Period(first, last) if first <= last else None

    def _latest(self, moment: _Moment, by: date) -> _Span:
        """With no year given, the last such time to have begun, or for "last May" ended."""
        span = self._span(moment, by.year)
        is_ahead = span.last >= by if moment.part("past") else span.first > by
        return self._span(moment, by.year - 1) if moment.lacks_year and is_ahead else span

    def _span(self, moment: _Moment, likely_year: int) -> _Span:
        today, unit = self._today, self._unit(moment)
        spans: dict[str, Callable[[], _Span]] = {
            "date": lambda: self._dated(moment, likely_year),
            "year": lambda: self._whole("year", date(int(moment.match["year"]), 1, 1)),
            "rolling": lambda: _Span(_back(today, int(moment.part("count") or 1), unit), today),
            "current": lambda: _Span(self._whole(unit, today).first, today),
            "previous": lambda: self._whole(unit, self._whole(unit, today).first - _DAY),
            "today": lambda: _Span(today, today),
            "yesterday": lambda: _Span(today - _DAY, today - _DAY),
        }
        return spans[moment.kind]()

    def _dated(self, moment: _Moment, likely_year: int) -> _Span:
        told_year = moment.part("year") or self._today.year - bool(moment.part("last_year"))
        year = likely_year if moment.lacks_year else int(told_year)
        day = moment.part("day") or moment.part("day_after")
        first = date(year, self._cues.month_number(moment.match["month"]), int(day or 1))
        return self._whole("day" if day else "month", first)

    def _unit(self, moment: _Moment) -> str:
        said = moment.part("unit") or moment.part("one") or ""
        return next((unit for unit in UNITS if self._cues.pattern(unit).fullmatch(said)), "year")

    def _whole(self, unit: str, day: date) -> _Span:
        """The calendar's day, week, month or year that holds this day."""
        week_start = day - _DAY * ((day.weekday() - self._cues.locale.first_week_day) % 7)
        return {
            "day": _Span(day, day),
            "week": _Span(week_start, week_start + 6 * _DAY),
            "month": _Span(day.replace(day=1), day.replace(day=monthrange(day.year, day.month)[1])),
            "year": _Span(date(day.year, 1, 1), date(day.year, 12, 31)),
        }[unit]


def _back(day: date, count: int, unit: str) -> date:
    if unit in ("day", "week"):
        return day - _DAY * count * (7 if unit == "week" else 1)
    year, month = divmod(12 * day.year + day.month - 1 - count * (12 if unit == "year" else 1), 12)
    return date(year, month + 1, min(day.day, monthrange(year, month + 1)[1]))
