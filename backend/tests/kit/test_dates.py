from datetime import date, time

import pytest
from hypothesis import given
from hypothesis import strategies as st

from deskhand.kit.dates import date_order_of, parse_date, time_of_day

days = st.dates(date(1990, 1, 1), date(2100, 1, 1))


@given(days, st.sampled_from(["%Y-%m-%d", "%Y/%m/%d 23:30:00 -0500", "%d %b %Y", "%B %d, %Y"]))
def test_unambiguous_forms_are_read_back(day, form):
    assert parse_date(day.strftime(form)) == day


@given(days, st.sampled_from(["%d/%m/%Y", "%m/%d/%Y", "%d.%m.%Y"]))
def test_day_and_month_are_never_guessed(day, form):
    if day.day <= 12 and day.day != day.month:
        with pytest.raises(ValueError, match=day.isoformat()):
            parse_date(day.strftime(form))
    else:
        assert parse_date(day.strftime(form)) == day


def test_other_dates_settle_the_order():
    assert parse_date("01/02/2027", date_order_of(["31/01/2027"])) == date(2027, 2, 1)
    assert parse_date("01/02/2027", date_order_of(["1/31/2027"])) == date(2027, 1, 2)
    assert date_order_of(["31/01/2027", "1/31/2027"]) is None
    assert date_order_of(["2027-01-31"]) is None


@pytest.mark.parametrize("text", ["2027-02-30", "46388", "27-01-15", "soon", "3 Smarch 2027"])
def test_what_is_not_a_date(text):
    with pytest.raises(ValueError, match="is not a date; write it as YYYY-MM-DD"):
        parse_date(text)


@pytest.mark.parametrize("text", ["3/25/27, 4:30 PM", "25-Mar-27", "25 de março de 2027"])
def test_short_years_and_portuguese_months(text):
    assert parse_date(text) == date(2027, 3, 25)


@pytest.mark.parametrize(
    ("text", "clock"),
    [
        ("2027-03-25", None),
        ("2027-03-25T13:05-08:00", time(13, 5)),
        ("2027-03-25 0:00:00", time(0, 0)),
        ("3/25/27 11:59:59 PM", time(23, 59)),
        ("3/25/27, 12:10 am", time(0, 10)),
    ],
)
def test_the_time_of_day(text, clock):
    assert time_of_day(text) == clock
