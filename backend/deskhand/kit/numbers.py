"""Numbers as people and spreadsheets write them. A ValueError completes 'the price "x" ...'."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from decimal import Decimal
from functools import cache, lru_cache

from babel.numbers import list_currencies

_LARGEST = 10**12
_LONGEST = 64
_SIGN = r"(?:[A-Z]{0,2}[$£][A-Z]{0,2}|[¥\u20a0-\u20c0]|kr\.?|zł|Kč)"
_TELLING_SIGNS = {"€": "EUR", "£": "GBP", "R$": "BRL", "₹": "INR", "zł": "PLN", "Kč": "CZK"}
_MONEY = re.compile(rf"{_SIGN}? ?(.*?) ?{_SIGN}?", re.DOTALL)
_CURRENCY_CODE = re.compile(r"^[A-Za-z]{3}(?![A-Za-z])|(?<![A-Za-z])[A-Za-z]{3}$")
_NO_CENTS = re.compile(r"(?<=\d)([.,])[-–—]{1,2}$")
_EXPONENT = r"(?:[eE][+-]?\d{1,2})?"
_FORMS = {
    ".": re.compile(rf"-?(?:(?:\d*\.)?\d+{_EXPONENT}|[1-9]\d{{0,2}}(?:[,'’ ]\d{{3}})+(?:\.\d+)?)"),
    ",": re.compile(rf"-?(?:(?:\d*,)?\d+{_EXPONENT}|[1-9]\d{{0,2}}(?:[.'’ ]\d{{3}})+(?:,\d+)?)"),
}


class TypedNumber(str):
    """A cell that a workbook or JSON stored as a number, so its point is a decimal point."""

    __slots__ = ()


@lru_cache(maxsize=16_384, typed=True)
def parse_number(text: str, decimal_mark: str | None = None) -> Decimal:
    """`decimal_mark` settles only what could be read two ways, such as 1,234."""
    readings = {".": Decimal(text)} if isinstance(text, TypedNumber) else _readings(text)
    values = set(readings.values())
    if len(values) > 1:
        if decimal_mark is None:
            small, large = sorted(values, key=abs)
            raise ValueError(
                f"could mean {large} or {small}; write it with no thousands separator, "
                "or with two decimals"
            )
        values = {readings[decimal_mark]}
    if not values:
        raise ValueError("is not a number")
    value = values.pop()
    if abs(value) >= _LARGEST:
        raise ValueError("is too large")
    return value


def decimal_mark_of(texts: Iterable[str]) -> str | None:
    """The decimal mark that all the unambiguous numbers agree on, if there is one."""
    written = {text for text in texts if not isinstance(text, TypedNumber)}
    marks = {mark for text in written if len(found := _readings(text)) == 1 for mark in found}
    return marks.pop() if len(marks) == 1 else None


def currency_codes_in(texts: Iterable[str]) -> frozenset[str]:
    """Those written as a code, or with a sign that only one currency has."""
    written = set(texts)
    codes = {code.upper() for text in written for code in _CURRENCY_CODE.findall(text)}
    signs = {sign for text in written for sign in re.findall(_SIGN, text)}
    return frozenset(codes & _currency_codes()).union(
        code for sign, code in _TELLING_SIGNS.items() if sign in signs
    )


def is_currency(text: str) -> bool:
    return text.upper() in _currency_codes() or re.fullmatch(_SIGN, text) is not None


@cache
def _currency_codes() -> set[str]:
    return list_currencies()


def _readings(text: str) -> Mapping[str, Decimal]:
    return _readings_of_short(text) if len(text) <= _LONGEST else {}


@lru_cache(maxsize=16_384)
def _readings_of_short(text: str) -> Mapping[str, Decimal]:
    digits = _without_currency(unicodedata.normalize("NFKC", text).replace("\u2212", "-"))
    digits = _NO_CENTS.sub(r"\g<1>00", digits)
    return {
        mark: Decimal(f"{Decimal(_without_grouping(digits, mark)):f}")
        for mark, form in _FORMS.items()
        if form.fullmatch(digits)
    }


def _without_currency(text: str) -> str:
    text = _CURRENCY_CODE.sub(lambda code: "" if is_currency(code[0]) else code[0], text).strip()
    money = _MONEY.fullmatch(text)
    return money[1] if money else text


def _without_grouping(digits: str, decimal_mark: str) -> str:
    grouping = "[,'’ ]" if decimal_mark == "." else "[.'’ ]"
    return re.sub(grouping, "", digits).replace(",", ".")
