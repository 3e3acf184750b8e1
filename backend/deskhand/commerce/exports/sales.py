"""Which sales are running."""

from datetime import date, datetime, time, timedelta

from deskhand.kit.dates import time_of_day
from deskhand.kit.rows import Row

_LAST_MINUTE = time(23, 59)
_DAY = timedelta(days=1)


class Calendar:
    """Judges sales at one moment, and notes the first day on which a verdict would differ.

    Times are taken as written, since the shop and its server are assumed to share a time zone.
    """

    def __init__(self, now: datetime) -> None:
        self._now = (now.date(), now.time())
        self.next_change: date | None = None

    def is_on_sale(self, row: Row, *, by_the_hour: bool) -> bool:
        first, last = row.day("sale_start"), row.day("sale_end")
        opens = time_of_day(row["sale_start"]) if by_the_hour else None
        closes = time_of_day(row["sale_end"]) if by_the_hour else None
        # A reading stands for the rest of the day, so a sale's last hours are not quoted.
        ends = last and (last if closes is not None and closes < _LAST_MINUTE else _day_after(last))
        if ends and ends <= self._now[0]:
            return False
        if first and (first, opens or time.min) > self._now:
            self._note(first if opens in (None, time.min) else _day_after(first))
            return False
        if ends:
            self._note(ends)
        return True

    def _note(self, day: date) -> None:
        self.next_change = min(day, self.next_change or day)


def _day_after(day: date) -> date:
    # Some systems write the last day of the year 9999 for "never".
    return day if day == date.max else day + _DAY
