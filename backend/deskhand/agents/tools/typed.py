"""Holds a model to what the shopper typed."""

import re
from collections.abc import Sequence

from deskhand.actions.changes import Address
from deskhand.business.grammar import fold
from deskhand.guardrails.placeholders import PLACEHOLDER, Placeholders

LONGEST_TEXT = 300

_WORD = re.compile(r"[^\W_]+")
_FEWEST_ADDRESS_WORDS = 3
# What a courier may need. A card or bank number has no place on a parcel.
_ON_A_PARCEL = ("PHONE", "EMAIL")
_PHONE_DIGITS_SHOWN = 4
# These are never stored, so staff would get only the placeholder.
_TAX_NUMBER = re.compile(
    r"[ ,;(-]{0,3}(?:\b(?:(?:e )?(?:o )?meu |my )?(?:CPF|CNPJ)(?: é| is)?:? ?)?\[(?:CPF|CNPJ)\]\)?",
    re.IGNORECASE,
)


def as_typed(text: str, messages: Sequence[str]) -> str | None:
    """The shopper's own stretch of text that has just these words, in this order."""
    wanted = " ".join(fold(word) for word in _WORD.findall(text))
    for message in reversed(messages) if wanted else ():
        words = list(_WORD.finditer(message))
        folded = f" {' '.join(fold(word[0]).replace(' ', '') for word in words)} "
        if (at := folded.rfind(f" {wanted} ")) >= 0:
            first = folded.count(" ", 0, at)
            typed = _stretch(message, words[first], words[first + wanted.count(" ")])
            return typed if len(typed) <= LONGEST_TEXT else None
    return None


def is_address(text: str) -> bool:
    """It takes a number, be it only a postcode, to tell an address from "my new house"."""
    bare = PLACEHOLDER.sub("", text)
    return len(_WORD.findall(bare)) >= _FEWEST_ADDRESS_WORDS and any(map(str.isdigit, bare))


def address_from(typed: str, placeholders: Placeholders) -> Address:
    def value(found: re.Match[str]) -> str:
        values = (placeholders.resolve(kind, found[0]) for kind in _ON_A_PARCEL)
        return next(filter(None, values), found[0])

    def hint(found: re.Match[str]) -> str:
        phone = placeholders.resolve("PHONE", found[0])
        return f"…{phone[-_PHONE_DIGITS_SHOWN:]}" if phone else found[0]

    text = _TAX_NUMBER.sub("", typed).strip(" ,")
    return Address(
        typed=typed, shown=PLACEHOLDER.sub(hint, text), full=PLACEHOLDER.sub(value, text)
    )


def _stretch(message: str, first: re.Match[str], last: re.Match[str]) -> str:
    """On one line, and with the brackets of a placeholder at either end."""
    start = first.start() - message.endswith(("[", "(", "#"), 0, first.start())
    end = last.end() + message.startswith(("]", ")"), last.end())
    lines = (" ".join(line.split()).strip(",") for line in message[start:end].splitlines())
    return ", ".join(filter(None, lines))
