"""How one language writes and inflects its words and numbers."""

import re
import unicodedata
from decimal import Decimal
from functools import lru_cache
from typing import Any, NamedTuple

from py_rust_stemmers import SnowballStemmer

FREE_OF = "-free"
"""Ends the stem of "oil-free" and of "sem óleo", which say the opposite of their noun."""

_DROPPED = re.compile(r"[\u0300-\u036f'’]")
_ACCENTED = re.compile(r"[à-öø-ÿ]")
_NUMBER_AND_MULTIPLE = re.compile(r"([\d.,]+)\s*(.*)")

Rules = list[tuple[re.Pattern[str], str]]


class Form(NamedTuple):
    folded: str
    singular: str
    stem: str
    ending: str
    """What tells apart two nouns with one stem."""
    plural: bool


def fold(text: str) -> str:
    return _DROPPED.sub("", unicodedata.normalize("NFKD", text.casefold()))


def lenient_pattern(pattern: str) -> re.Pattern[str]:
    """Matches without regard to case, and where an accent was left out."""
    return re.compile(accents_optional(pattern), re.IGNORECASE)


def accents_optional(pattern: str) -> str:
    return _ACCENTED.sub(lambda m: f"[{m[0]}{fold(m[0])}]", pattern)


class Grammar:
    def __init__(self, data: dict[str, Any]) -> None:
        self.word = re.compile(data["word"], re.VERBOSE)
        self.head_first: bool = data["head_first"]
        self.form_of = lru_cache(maxsize=16_384)(self._form_of)
        self._stemmer = SnowballStemmer(data["stemmer"])
        self._signs: dict[str, str] = data["signs"]
        self._multiples: dict[str, int] = data["multiples"]
        self._thousands: re.Pattern[str] = re.compile(data["thousands"])
        self._free_of = re.compile(data["free_of"])
        self._plural = re.compile(data["plural"], re.VERBOSE)
        self._singulars = _rules(data["singulars"])
        self._derivations = _rules(data["derivations"])
        self._noun_ending = re.compile(data["noun_ending"])

    def stems(self, text: str) -> tuple[str, ...]:
        return tuple(self.form_of(word).stem for word in self.word.findall(text))

    def number(self, written: str) -> Decimal:
        """Reads what the `amount` cue captures: "1,299.90", "1.299,90" or "2 mil"."""
        digits, multiple = _NUMBER_AND_MULTIPLE.findall(written)[0]
        return Decimal(self._plain_number(digits)) * self._multiples.get(fold(multiple), 1)

    def _form_of(self, word: str) -> Form:
        folded = fold(word)
        if folded in self._signs:
            return Form(folded, folded, self.stems(self._signs[folded])[0], "", plural=False)
        if word[0].isdecimal():
            return Form(folded, folded, self._plain_number(folded), "", plural=False)
        if lacking := self._free_of.fullmatch(folded):
            return Form(folded, folded, self.form_of(lacking[1]).stem + FREE_OF, "", plural=False)
        plural = self._plural.fullmatch(folded) is not None
        singular = _rewritten(folded, self._singulars) if plural else folded
        stem = self._stemmer.stem_word(_rewritten(singular, self._derivations))
        ending = self._noun_ending.search(singular)
        return Form(folded, singular, stem, ending[0] if ending else "", plural)

    def _plain_number(self, digits: str) -> str:
        return self._thousands.sub("", digits).replace(",", ".")


def _rules(pairs: list[list[str]]) -> Rules:
    return [(re.compile(pattern), replacement) for pattern, replacement in pairs]


def _rewritten(word: str, rules: Rules) -> str:
    """By the first rule that fits."""
    return next((rule.sub(new, word) for rule, new in rules if rule.search(word)), word)
