"""Finds sums of money in text."""

import re
from collections.abc import Iterator
from decimal import Decimal
from typing import NamedTuple

from deskhand.guardrails.cues import cue

_NUMBER = r"\d(?:[\d.,]{0,18}\d)?"
_AMOUNT = re.compile(
    rf"(?:R?\$|[€£¥₹]|\b(?:USD|EUR|GBP|BRL|CAD|AUD|CHF))\s?({_NUMBER})"
    rf"|(?<![\d.,])({_NUMBER})\s?"
    rf"(?:[$€£](?!\s?\d)|(?:USD|EUR|GBP|BRL|CAD|AUD|CHF|{cue('currency_name').pattern})\b)",
    re.IGNORECASE,
)
_CENTS = re.compile(r"[.,](\d{1,2})$")


class Amount(NamedTuple):
    value: Decimal
    start: int
    end: int


def amounts_in(text: str) -> Iterator[Amount]:
    for match in _AMOUNT.finditer(text):
        yield Amount(_value(match[1] or match[2]), match.start(), match.end())


def _value(number: str) -> Decimal:
    """Reads 1,299.50 and 1.299,50 alike: only one or two last digits can be cents."""
    cents = _CENTS.search(number)
    whole = re.sub(r"\D", "", number[: cents.start()] if cents else number)
    return Decimal(f"{whole}.{cents[1] if cents else 0}")
