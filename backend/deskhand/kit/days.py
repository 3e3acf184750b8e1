"""Days, as staff choose them for a report."""

from datetime import date, datetime, time, timedelta, tzinfo
from typing import Annotated

from pydantic import Field

ChosenDay = Annotated[date, Field(ge=date(2000, 1, 1), le=date(2999, 12, 31))]


def start_of(day: date, zone: tzinfo) -> float:
    return datetime.combine(day, time(), zone).timestamp()


def end_of(day: date, zone: tzinfo) -> float:
    """The first moment that is outside it."""
    return start_of(day + timedelta(1), zone)
