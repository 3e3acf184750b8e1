from datetime import datetime

import pytest

from deskhand.business.hours import Hours
from deskhand.business.settings import Business
from deskhand.handoff.notices import Notices
from deskhand.handoff.records import Handoff
from deskhand.kit.errors import SetupError
from tests.support.shops import write_shop

WEEK = {"timezone": "America/New_York", "open": ["Mon-Fri 9:00-18:00"], "closed_on": ["2027-07-05"]}
NIGHTS = {"timezone": "UTC", "open": ["Sat-Mon 22:00-06:00", "wed 00:00-24:00", "Fri 14:00-15:00"]}


@pytest.mark.parametrize(
    ("hours", "now", "back"),
    [
        (WEEK, "2027-01-04T14:00Z", None),
        (WEEK, "2027-01-04T13:59Z", "2027-01-04T14:00Z"),
        (WEEK, "2027-01-04T23:00Z", "2027-01-05T14:00Z"),
        (WEEK, "2027-03-13T00:00Z", "2027-03-15T13:00Z"),  # The clocks go forward in between.
        (WEEK, "2027-07-03T12:00Z", "2027-07-06T13:00Z"),
        (NIGHTS, "2027-01-05T05:59Z", None),
        (NIGHTS, "2027-01-05T06:00Z", "2027-01-06T00:00Z"),
        (NIGHTS, "2027-01-06T23:59Z", None),
    ],
)
def test_when_the_team_is_next_at_work(hours, now, back):
    opening = Hours(**hours).next_opening(datetime.fromisoformat(now))
    assert opening == (back and datetime.fromisoformat(back))


@pytest.mark.parametrize(
    ("language", "zone", "told", "timetable"),
    [
        (
            "en",
            "America/New_York",
            "They're away until 9:00 AM on Monday, January 4 (Eastern Time)",
            "Team hours: Mon–Fri 9:00 AM–6:00 PM (Eastern Time)",
        ),
        ("en", "UTC", "January 4 (UTC)", "Team hours: Mon–Fri 9:00 AM–6:00 PM (UTC)"),
        (
            "pt-BR",
            "America/Sao_Paulo",
            "volta a atender segunda-feira, 4 de janeiro, às 9h00 (Horário de Brasília)",
            "Atendimento: seg.–sex. 9h00–18h00 (Horário de Brasília)",
        ),
    ],
)
def test_it_is_told_in_local_wording(monkeypatch, language, zone, told, timetable):
    business = Business(name="Acme", language=language, hours=WEEK | {"timezone": zone})
    saturday = datetime.fromisoformat("2027-01-02T15:00Z")
    monkeypatch.setattr(Notices, "back_at", lambda _: business.hours.next_opening(saturday))
    notice = Notices(business, can_email=False).of(
        Handoff("t", "asked", "", None, None, 0, []), None
    )
    assert told in notice.text
    assert notice.hours == timetable


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ('[hours]\nopen = ["Mon 09:00-18:00"]', "hours.timezone"),
        ('[hours]\ntimezone = "Eastern"\nopen = ["Mon 09:00-18:00"]', "invalid timezone"),
        ('[hours]\ntimezone = "America"\nopen = ["Mon 09:00-18:00"]', "timezone"),
        ('[hours]\ntimezone = "UTC"\nopen = ["weekdays 9-5"]', "Mon-Fri 09:00-18:00"),
        ('[hours]\ntimezone = "UTC"\nopen = []', "hours.open"),
        ('[handoff]\nwhen = ["sad"]', "'asked', 'angry'"),
        ('[handoff]\nnotify = ["the team"]', "handoff.notify"),
    ],
)
def test_a_bad_setting_is_named(tmp_path, settings, cause):
    with pytest.raises(SetupError, match=cause):
        write_shop(tmp_path, settings)
