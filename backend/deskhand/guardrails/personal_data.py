"""Replaces personal data with placeholders, and leaves order numbers, SKUs and prices alone."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from phonenumbers import Leniency, PhoneNumberMatcher
from stdnum import iban, luhn
from stdnum.br import cnpj, cpf
from stdnum.us import ssn

from deskhand.guardrails.placeholders import Placeholders

EMAIL = re.compile(
    r"(?<!\w)(?<!\w[.+%'-])\w{1,64}(?:[.+%'-]\w{1,64}){0,8}@(?:[\w-]{1,63}\.){1,8}[^\W\d_]{2,24}"
)

_LEAD = 40
_REFERENCE_WORD = re.compile(
    r"\b(?:order|tracking|sku|item|invoice|pedido|rastreio)\b"
    r"(?:\W{1,3}(?:number|no|id|code|is))*\W{0,3}$",
    re.IGNORECASE,
)
_REFERENCE = re.compile(rf"{_REFERENCE_WORD.pattern}|#$|\w-$", re.IGNORECASE)
_PHONE_TALK = re.compile(
    r"\b(?:(?:tele)?phone|call|text|ring|mobile|cell|whatsapp|tel|telefone|celular)\b",
    re.IGNORECASE,
)
_PHONE_REGIONS = {"en": "US", "pt-BR": "BR"}
# Only these can be wanted later. The rest are dropped, so they are stored nowhere.
_KEPT = ("EMAIL", "PHONE")


@dataclass(frozen=True)
class _Number:
    kind: str
    pattern: str
    talk: str
    """After one of these words, the shape alone is enough: a mistyped number is no less private."""
    is_valid: Callable[[str], bool]
    counts_bare: bool = False
    """Whether its checksum marks it out even when written as plain digits."""

    def spans_in(self, text: str) -> Iterator[tuple[int, int]]:
        done = 0
        # Every start is tried, since an order number may stand right before a card number.
        for match in re.finditer(rf"\b(?=({self.pattern})\b)", text, re.IGNORECASE):
            if match.start() >= done and self._is_one(match[1], _lead(text, match.start())):
                done = match.end(1)
                yield match.span(1)

    def _is_one(self, written: str, lead: str) -> bool:
        if re.search(rf"\b(?:{self.talk})\b", lead, re.IGNORECASE):
            return self.is_valid(written) or not _REFERENCE_WORD.search(lead)
        if not written.isdigit():
            return self.is_valid(written)
        return self.counts_bare and self.is_valid(written) and not _REFERENCE.search(lead)


_NUMBERS = (
    _Number(
        "IBAN",
        r"[A-Z]{2}\d{2}(?: ?[A-Z\d]{4}){1,2}"
        r"(?: ?(?=[A-Z]{0,3}\d)[A-Z\d]{4}){1,6}(?: ?\d[A-Z\d]{0,2})?",
        "iban",
        iban.is_valid,
    ),
    _Number("CNPJ", r"\d{2}\.?\d{3}\.?\d{3}/?\d{4}-?\d{2}", "cnpj", cnpj.is_valid),
    _Number(
        "CARD",
        r"[2-6](?:\d{12,18}|\d{3}(?:[\s.-]{1,3}\d{4}){3}|\d{3}[\s.-]\d{6}[\s.-]\d{4,5})",
        "card|visa|mastercard|amex|cart[aã]o",
        lambda written: luhn.is_valid(re.sub(r"\D", "", written)),
        counts_bare=True,
    ),
    _Number("CPF", r"\d{3}\.?\d{3}\.?\d{3}-?\d{2}", "cpf", cpf.is_valid),
    _Number(
        "SSN",
        r"\d{9}|\d{3}[ -]\d{2}[ -]\d{4}",
        "ssn|social security",
        lambda written: ssn.is_valid(written.replace(" ", "-")),
    ),
)


def redact(text: str, placeholders: Placeholders, language: str) -> str:
    text = EMAIL.sub(lambda match: placeholders.stand_in("EMAIL", match[0].casefold()), text)
    if sum(character.isdigit() for character in text) < 7:
        return text
    for number in _NUMBERS:
        text = _replace(text, list(number.spans_in(text)), number.kind, placeholders)
    return _replace(text, list(_phones(text, _PHONE_REGIONS[language])), "PHONE", placeholders)


def _phones(text: str, region: str) -> Iterator[tuple[int, int]]:
    for match in PhoneNumberMatcher(text, region, leniency=Leniency.POSSIBLE):
        lead, written = _lead(text, match.start), match.raw_string
        in_a_code = lead[-1:].isalnum() or text[match.end : match.end + 1].isalnum()
        grouped = not written.isdigit() and sum(c.isdigit() for c in written) >= 10
        introduced, referred = _PHONE_TALK.search(lead), _REFERENCE.search(lead)
        # Two signs that it is a phone number outweigh one that it is an order's.
        if not in_a_code and grouped + bool(introduced) > bool(referred):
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
