"""Finds sums of money in text."""

import re
from collections.abc import Iterator
from decimal import Decimal
from typing import NamedTuple

from deskhand.guardrails.cues import cue

_DOLLARS = "USD CAD AUD NZD SGD HKD MXN ARS CLP COP TWD"
_SIGNS = {
    "$": _DOLLARS,
    "R$": "BRL",
    "US$": "USD",
    "CA$": "CAD",
    "C$": "CAD",
    "A$": "AUD",
    "AU$": "AUD",
    "NZ$": "NZD",
    "MX$": "MXN",
    "HK$": "HKD",
    "NT$": "TWD",
    "€": "EUR",
    "£": "GBP",
    "¥": "JPY CNY",
    "₹": "INR",
    "₩": "KRW",
    "₪": "ILS",
    "₱": "PHP",
}
_NAMES = {"dollars": _DOLLARS, "euros": "EUR", "pounds": "GBP", "reais": "BRL"}
_CODES = f"{_DOLLARS} BRL EUR GBP JPY CNY INR KRW ILS PHP CHF SEK NOK DKK PLN CZK HUF ZAR AED"
_CODE = _CODES.replace(" ", "|")
_SIGN = "|".join(map(re.escape, sorted(_SIGNS, key=len, reverse=True)))
_NAME = "|".join(cue(name).pattern for name in _NAMES)

NUMBER = r"\d(?:[\d.,]{0,18}\d)?+"
_FIGURE = re.compile(
    rf"(?:(?P<sign>{_SIGN}|\b(?:{_CODE})) ?|(?<![\w.,]))(?P<number>{NUMBER})"
    rf"(?: ?(?:(?P<thousands>{cue('thousands').pattern})"
    rf"|(?P<millions>{cue('millions').pattern}))\b)?"
    rf"(?:[ -]?(?P<name>[$€£](?! ?\d)|(?:{_CODE}|{_NAME})\b))?"
    rf"(?: (?:{cue('joins_numbers').pattern}) (?P<and_cents>\d\d?) (?:{cue('cents').pattern})\b"
    rf"|(?P<cents> (?:{cue('cents').pattern})\b|¢))?",
    re.IGNORECASE,
)
_CENTS = re.compile(r"[.,](\d{1,2})$")
_LEAD = 50


class Amount(NamedTuple):
    value: Decimal
    start: int
    end: int
    currencies: frozenset[str]
    """Those that it may be in. Empty if it names none."""
    is_sure: bool
    """False for a figure that may be no money at all: "it is 299", "4 pounds"."""

    def may_be_in(self, currency: str) -> bool:
        return not self.currencies or currency in self.currencies


def amounts_in(text: str) -> Iterator[Amount]:
    for figure in _FIGURE.finditer(text):
        is_sure = _is_money(figure)
        if is_sure is not None:
            yield Amount(_value(figure), *figure.span(), _currencies(figure), is_sure)


def _is_money(figure: re.Match[str]) -> bool | None:
    """True if it surely is, False if it may be, and None if it is not."""
    name, text = figure["name"], figure.string
    if figure["sign"] or figure["cents"] or (name and not cue("also_a_weight").fullmatch(name)):
        return True
    lead = text[max(0, figure.start() - _LEAD) : figure.start()]
    stands_alone = bool(name or cue("ends_price_after").match(text, figure.end()))
    is_difference = cue("difference_after").match(text, figure.end())
    if (stands_alone or is_difference) and cue("priced").search(lead):
        return True
    if name:
        return None if cue("weight").search(text) else False
    has_cents = re.search(r"[.,]\d\d$", figure["number"])
    return False if stands_alone and (has_cents or cue("maybe_priced").search(lead)) else None


def value_of(number: str) -> Decimal:
    """Reads 1,299.50 and 1.299,50 alike: only one or two last digits can be cents."""
    cents = _CENTS.search(number)
    whole = re.sub(r"\D", "", number[: cents.start()] if cents else number)
    return Decimal(f"{whole}.{cents[1] if cents else 0}")


def _value(figure: re.Match[str]) -> Decimal:
    value = value_of(figure["number"]) + Decimal(figure["and_cents"] or 0) / 100
    scale = 3 if figure["thousands"] else 6 if figure["millions"] else -2 if figure["cents"] else 0
    return value.scaleb(scale)


def _currencies(figure: re.Match[str]) -> frozenset[str]:
    """The last word decides: "$5 CAD" is Canadian."""
    written = figure["name"] or figure["sign"] or ""
    named = (codes for name, codes in _NAMES.items() if cue(name).fullmatch(written))
    return frozenset((_SIGNS.get(written.upper()) or next(named, written.upper())).split())
