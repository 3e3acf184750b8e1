"""Bank accounts and government numbers."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from stdnum import iban
from stdnum.br import cnpj, cpf
from stdnum.us import ssn

from deskhand.guardrails.personal_data.context import before, names_a_reference, talk_of
from deskhand.guardrails.personal_data.span import Span, compact

_GAP = r"[ ./-]{0,3}"


@dataclass(frozen=True)
class Document:
    kind: str
    talk: re.Pattern[str]
    shape: re.Pattern[str]
    """Enough after `talk`, since a mistyped number is no less private."""
    official: re.Pattern[str]
    """Enough by itself, if the number is valid."""
    is_valid: Callable[[str], bool]

    def __call__(self, text: str) -> Iterator[Span]:
        for match in self.official.finditer(text):
            lead = before(text, match.start())
            if self.is_valid(compact(match[0])) and not names_a_reference(lead):
                yield Span(self.kind, *match.span(), compact(match[0]))
        for match in self.shape.finditer(text) if self.talk.search(text) else ():
            lead = before(text, match.start())
            believed = self.is_valid(compact(match[0])) or not names_a_reference(lead)
            if believed and self.talk.search(lead):
                yield Span(self.kind, *match.span(), compact(match[0]))


def _alone(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"(?<!\d)(?<!\d[./-])(?:{pattern})(?![./-]?\d)", re.IGNORECASE)


def _digits(count: int) -> str:
    return rf"\d(?:{_GAP}\d){{{count - 1}}}"


cnpjs = Document(
    "CNPJ",
    talk_of("cnpj"),
    _alone(rf"{_digits(14)}|\b[a-z\d]{{2}}(?:\.?[a-z\d]{{3}}){{2}}/?[a-z\d]{{4}}-?\d\d"),
    _alone(r"\b[a-z\d]{2}(?:[. ]?[a-z\d]{3}){2} ?/ ?[a-z\d]{4} ?-? ?\d\d"),
    cnpj.is_valid,
)
cpfs = Document(
    "CPF",
    talk_of("cpf|documento|pix"),
    _alone(_digits(11)),
    _alone(r"\b\d{3}(?:[. ]\d{3}[. ]\d{3} ?[ ./-] ?|\d{6}-)\d\d\b"),
    cpf.is_valid,
)
ssns = Document(
    "SSN",
    talk_of("ssn|social(?: security)?|tax id"),
    _alone(_digits(9)),
    _alone(r"(?<!\w-)\b\d{3}( ?- ?|[ .])\d\d\1\d{4}\b"),
    ssn.is_valid,
)

_IBAN_START = re.compile(r"\b(?=([a-z] ?[a-z] ?\d ?\d(?:[ .-]?[a-z\d]){11,30}))", re.I | re.ASCII)
_WORD = re.compile(r"\w+")
_IBAN_TALK = talk_of("iban")
_IBAN_SHAPE = re.compile(
    r"\b[a-z]{2}\d\d(?: ?[a-z\d]{4}){1,2}(?: ?(?=[a-z]{0,3}\d)[a-z\d]{4}){1,6}"
    r"(?: ?\d[a-z\d]{0,2})?\b",
    re.IGNORECASE,
)


def ibans(text: str) -> Iterator[Span]:
    for match in _IBAN_START.finditer(text):
        # Its length depends on its country, so any word may be its last.
        for word in _WORD.finditer(text, *match.span(1)):
            value = compact(text[match.start() : word.end()])
            if len(value) >= 15 and iban.is_valid(value, check_country=False):
                yield Span("IBAN", match.start(), word.end(), value)
    for match in _IBAN_SHAPE.finditer(text):
        if _IBAN_TALK.search(before(text, match.start())):
            yield Span("IBAN", *match.span(), compact(match[0]))
