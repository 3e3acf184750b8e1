from decimal import Decimal

import pytest
from babel.numbers import format_currency
from hypothesis import given
from hypothesis import strategies as st

from deskhand.kit.numbers import decimal_mark_of, parse_number


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("12", "12"),
        ("12,5", "12.5"),
        (".99", "0.99"),
        ("0,125", "0.125"),
        ("1,234,567", "1234567"),
        ("R$ 1.299,90", "1299.90"),
        ("1'299.50 CHF", "1299.50"),
        ("usd 7", "7"),
        ("5.495E+01", "54.95"),
        ("1e3", "1000"),
        ("１２.５", "12.5"),
        ("-3", "-3"),
    ],
)
def test_spellings(text, value):
    assert str(parse_number(text)) == value


@pytest.mark.parametrize(
    "text", ["abc", "NaN", "inf", "#REF!", "ca. 12", "12 lbs", "10-20", "1,2,3", "$", "50¢"]
)
def test_what_is_not_a_number(text):
    with pytest.raises(ValueError, match="is not a number"):
        parse_number(text)


def test_an_absurd_number_is_refused():
    with pytest.raises(ValueError, match="too large"):
        parse_number("9e99")


def test_an_ambiguous_number_needs_the_decimal_mark():
    with pytest.raises(ValueError, match=r"could mean 1234 or 1\.234"):
        parse_number("1,234")
    assert parse_number("1,234", ".") == 1234
    assert parse_number("1,234", ",") == Decimal("1.234")


def test_the_decimal_mark_is_known_only_when_the_evidence_agrees():
    assert decimal_mark_of(["5", "1.234", "9,90"]) == ","
    assert decimal_mark_of(["5", "1.234"]) is None
    assert decimal_mark_of(["9.90", "9,90"]) is None


@given(
    st.decimals(0, 10**9, places=2),
    st.sampled_from(["en_US", "pt_BR", "de_DE", "fr_FR", "de_CH"]),
    st.sampled_from(["USD", "EUR", "BRL", "GBP"]),
)
def test_any_formatted_price_is_read_back(price, locale, currency):
    assert parse_number(format_currency(price, currency, locale=locale)) == price
