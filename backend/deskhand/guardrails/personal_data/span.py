"""A piece of personal data, and where it stands."""

from typing import NamedTuple


class Span(NamedTuple):
    kind: str
    """EMAIL, PHONE, CARD, IBAN, SSN, CPF or CNPJ."""
    start: int
    end: int
    value: str
    """The same however it was written: a lower-case email, a valid phone number in E.164, and
    anything else without its separators."""


def compact(written: str) -> str:
    return "".join(filter(str.isalnum, written)).upper()
