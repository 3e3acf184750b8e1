"""The `[hours]` table of `deskhand.toml`: when staff answer."""

import re
from collections.abc import Iterator
from datetime import date, datetime, time, timedelta
from typing import Annotated, NamedTuple
from zoneinfo import ZoneInfo

from pydantic import BaseModel, Field, PlainValidator

_DAYS = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")
_DAY, _TIME = f"({'|'.join(_DAYS)})", r"([01]?\d|2[0-3]|24(?=:00)):([0-5]\d)"
_SHIFT = re.compile(rf"{_DAY}(?: ?[-–] ?{_DAY})? +{_TIME} ?[-–] ?{_TIME}", re.IGNORECASE)


class Shift(NamedTuple):
    days: tuple[int, ...]
    """Monday is 0."""
    opens: time
    closes: time
    """On the next day, unless it is later than `opens`."""


def _shift(written: object) -> Shift:
    match = _SHIFT.fullmatch(written.strip()) if isinstance(written, str) else None
    if match is None:
        raise ValueError('write days and 24-hour times, as in "Mon-Fri 09:00-18:00"')
    first, last = (_DAYS.index(day.lower()) for day in (match[1], match[2] or match[1]))
    days = tuple((first + n) % 7 for n in range((last - first) % 7 + 1))
    opens, closes = (time(int(match[n]) % 24, int(match[n + 1])) for n in (3, 5))
    return Shift(days, opens, closes)


class Hours(BaseModel, extra="forbid", frozen=True):
    timezone: ZoneInfo
    open: tuple[Annotated[Shift, PlainValidator(_shift)], ...] = Field(min_length=1)
    closed_on: frozenset[date] = frozenset()

    def next_opening(self, now: datetime) -> datetime | None:
        """None while open."""
        day = now.astimezone(self.timezone).date() - timedelta(days=1)
        while not (starts := [start for start, end in self._spans(day) if end > now]):
            day += timedelta(days=1)
        return min(starts) if min(starts) > now else None

    def _spans(self, day: date) -> Iterator[tuple[datetime, datetime]]:
        for days, opens, closes in self.open:
            if day.weekday() in days and day not in self.closed_on:
                last = day + timedelta(days=closes <= opens)
                yield (
                    datetime.combine(day, opens, self.timezone),
                    datetime.combine(last, closes, self.timezone),
                )
