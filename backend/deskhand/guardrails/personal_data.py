"""Replaces personal data with placeholders, and leaves order numbers, SKUs and prices alone."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from phonenumbers import Leniency, PhoneNumberMatcher
from stdnum import iban, luhn
from stdnum.br import cnpj, cpf
from stdnum.us import ssn

from deskhand.guardrails.placeholders import Placeholders

EMAIL = re.compile(r"(?<![\w.+%-])\w[\w.+%'-]{0,63}@(?:[\w-]{1,63}\.){1,8}[^\W\d_]{2,24}")

_LEAD = 40
_REFERENCE = re.compile(
    r"(?:\b(?:order|tracking|sku|item|invoice|pedido|rastreio)\b"
    r"(?:\W{1,3}(?:number|no|id|code|is))*\W{0,3}|#|\w-)$",
    re.IGNORECASE,
)
_CARD_TALK = re.compile(r"\b(?:card|visa|mastercard|amex|cart[aã]o)\b", re.IGNORECASE)
_PHONE_TALK = re.compile(
    r"\b(?:(?:tele)?phone|call|text|ring|mobile|cell|whatsapp|tel|telefone|celular)\b",
    re.IGNORECASE,
)
_SSN_TALK = re.compile(r"\b(?:ssn|social security)\b", re.IGNORECASE)
_TAX_ID_TALK = re.compile(r"\b(?:cpf|cnpj)\b", re.IGNORECASE)
_PHONE_REGIONS = {"en": "US", "pt-BR": "BR"}
# Only these can be wanted later. The rest are dropped, so they are stored nowhere.
_KEPT = ("EMAIL", "PHONE")


def _is_card(number: str, lead: str) -> bool:
    digits = re.sub(r"\D", "", number)
    # A mistyped card number fails its checksum, and is no less private.
    return digits[0] in "23456" and (luhn.is_valid(digits) or bool(_CARD_TALK.search(lead)))


def _checked(is_valid: Callable[[str], bool], talk: re.Pattern[str]) -> Callable[[str, str], bool]:
    """Bare digits could be anything, so they count only when introduced."""
    return lambda number, lead: (
        bool(talk.search(lead)) or (is_valid(number) and not number.isdigit())
    )


@dataclass(frozen=True)
class _Number:
    kind: str
    pattern: re.Pattern[str]
    confirm: Callable[[str, str], bool]


_NUMBERS = (
    _Number(
        "IBAN",
        re.compile(r"\b[A-Z]{2}\d{2}(?: ?[A-Z\d]{4}){2,7}(?: ?[A-Z\d]{1,3})?\b"),
        lambda number, _lead: iban.is_valid(number),
    ),
    _Number(
        "CNPJ",
        re.compile(r"\b\d{2}\.?\d{3}\.?\d{3}/?\d{4}-?\d{2}\b"),
        _checked(cnpj.is_valid, _TAX_ID_TALK),
    ),
    _Number(
        "CARD",
        re.compile(r"\b(?:\d{13,19}|\d{4}(?:[\s.-]{1,3}\d{4}){3}|\d{4}[\s.-]\d{6}[\s.-]\d{4,5})\b"),
        _is_card,
    ),
    _Number(
        "CPF", re.compile(r"\b\d{3}\.?\d{3}\.?\d{3}-?\d{2}\b"), _checked(cpf.is_valid, _TAX_ID_TALK)
    ),
    _Number(
        "SSN",
        re.compile(r"\b\d{3}([ -]?)\d{2}\1\d{4}\b"),
        _checked(lambda number: ssn.is_valid(number.replace(" ", "-")), _SSN_TALK),
    ),
)


def redact(text: str, placeholders: Placeholders, language: str) -> str:
    text = EMAIL.sub(lambda match: placeholders.stand_in("EMAIL", match[0].casefold()), text)
    if sum(character.isdigit() for character in text) < 7:
        return text
    for number in _NUMBERS:
        text = _replace(text, list(_numbers(text, number)), number.kind, placeholders)
    return _replace(text, list(_phones(text, _PHONE_REGIONS[language])), "PHONE", placeholders)


def _numbers(text: str, number: _Number) -> Iterator[tuple[int, int]]:
    for match in number.pattern.finditer(text):
        lead = _lead(text, match.start())
        if not _REFERENCE.search(lead) and number.confirm(match[0], lead):
            yield match.span()


def _phones(text: str, region: str) -> Iterator[tuple[int, int]]:
    for match in PhoneNumberMatcher(text, region, leniency=Leniency.POSSIBLE):
        lead, written = _lead(text, match.start), match.raw_string
        in_a_code = lead[-1:].isalnum() or text[match.end : match.end + 1].isalnum()
        grouped = not written.isdigit() and sum(c.isdigit() for c in written) >= 10
        if not (in_a_code or _REFERENCE.search(lead)) and (grouped or _PHONE_TALK.search(lead)):
            yield match.start, match.end


def _lead(text: str, position: int) -> str:
    return text[max(0, position - _LEAD) : position]


def _replace(text: str, spans: list[tuple[int, int]], kind: str, placeholders: Placeholders) -> str:
    pieces, done = [], 0
    for start, end in spans:
        stand_in = placeholders.stand_in(kind, text[start:end]) if kind in _KEPT else f"[{kind}]"
        pieces += [text[done:start], stand_in]
        done = end
    return "".join([*pieces, text[done:]])
