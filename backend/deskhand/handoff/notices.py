"""What the shopper is told. It comes from the request's state, so it is no mere promise."""

from datetime import UTC, datetime, time

from babel.dates import format_date, format_time, get_day_names, get_timezone_name

from deskhand.business.hours import Hours, Shift
from deskhand.business.settings import Business
from deskhand.business.wording import Wording
from deskhand.handoff.records import Handoff, State
from deskhand.kit.camel import CamelModel


class Notice(CamelModel):
    id: str
    status: State
    text: str
    hours: str | None
    back_at: datetime | None
    staff_name: str | None
    offers_email: bool
    email: str | None
    """Where replies are sent, with most of it hidden."""


class Notices:
    def __init__(self, business: Business, *, can_email: bool) -> None:
        self._hours = business.hours
        self._say = Wording(business).say
        self._locale = business.language.replace("-", "_")
        self._can_email = can_email

    def back_at(self) -> datetime | None:
        """None while the team is at work."""
        return self._hours.next_opening(datetime.now(UTC)) if self._hours else None

    def offers_email(self, handoff: Handoff) -> bool:
        return self._can_email and handoff.is_late and handoff.ended_at is None

    def of(self, handoff: Handoff, email: str | None) -> Notice:
        is_waiting = handoff.state == "waiting"
        name = first_name(handoff.assignee_name or "") if handoff.state == "staff" else None
        back_at = self.back_at() if is_waiting else None
        key = "joined" if name else handoff.state
        return Notice(
            id=f"{handoff.id}!{handoff.notices}",
            status=handoff.state,
            text=self._wait(handoff, back_at) if is_waiting else self._phrase(key, name=name),
            hours=self._timetable(self._hours) if self._hours and back_at else None,
            back_at=back_at,
            staff_name=name,
            offers_email=self.offers_email(handoff),
            email=_veiled(email) if email and self._can_email else None,
        )

    def _wait(self, handoff: Handoff, back_at: datetime | None) -> str:
        why = self._phrase("staff" if handoff.notices else handoff.reason)
        if not (back_at and self._hours):
            return f"{why} {self._phrase('late' if handoff.is_late else 'soon')}"
        day = format_date(back_at.date(), self._phrase("day"), locale=self._locale)
        when = {"day": day, "time": self._clock(back_at.time()), "zone": self._zone(self._hours)}
        return f"{why} {self._phrase('closed', **when)}"

    def _timetable(self, hours: Hours) -> str:
        shifts = ", ".join(map(self._shift, hours.open))
        return self._phrase("hours", shifts=shifts, zone=self._zone(hours))

    def _shift(self, shift: Shift) -> str:
        names = get_day_names("abbreviated", locale=self._locale)
        days = "–".join(dict.fromkeys(names[shift.days[end]] for end in (0, -1)))
        opens, closes = self._clock(shift.opens), self._clock(shift.closes)
        return self._phrase("shift", days=days, opens=opens, closes=closes)

    def _clock(self, moment: time) -> str:
        return format_time(moment, self._phrase("clock"), locale=self._locale)

    def _zone(self, hours: Hours) -> str:
        # The locale data calls UTC an unknown region.
        if hours.timezone.key.removeprefix("Etc/") == "UTC":
            return "UTC"
        return get_timezone_name(hours.timezone, zone_variant="generic", locale=self._locale)

    def _phrase(self, key: str, **values: object) -> str:
        return self._say(f"handoff.{key}", **values)


def first_name(name: str) -> str:
    return next(iter(name.split()), name)


def _veiled(email: str) -> str:
    return f"{email[0]}•••@{email.rpartition('@')[2]}"
