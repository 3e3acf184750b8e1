"""Text as weighted keywords, for BM25. Qdrant supplies the inverse document frequencies."""

import re
import unicodedata
import zlib
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from babel import Locale
from qdrant_edge import Bm25, Bm25Config

Weights = dict[int, float]

# "18V" is two words, and "1/2" and "2.5" are one each.
_WORD = re.compile(r"\d+(?:[./,]\d+)?|[^\W\d_]+")
_APOSTROPHE = re.compile(r"['’]s?\b")
_PREFIX_LENGTH = 5
_PREFIX_WEIGHT, _PAIR_WEIGHT, _SYNONYM_WEIGHT = 0.5, 0.3, 0.5
# BM25's usual constants. The typical length is fixed, so that no text depends on the others.
_SATURATION, _LENGTH_EFFECT, _TYPICAL_LENGTH = 1.2, 0.75, 50


class _Word(NamedTuple):
    stem: int
    prefix: int | None
    """Its first letters without accents, which join the forms that a stemmer leaves apart."""


class Keywords:
    def __init__(self, language: str) -> None:
        self.language = language
        name = Locale.parse(language, sep="-").get_language_name("en") or language
        self._stemmer = Bm25(Bm25Config(language=name.lower()))
        # A search compares its query with each of its hits.
        self._stems_in = lru_cache(maxsize=1024)(lambda text: frozenset(_stems(self._words(text))))

    def of_document(self, text: str) -> Weights:
        words = self._words(text)
        counts = Counter([*_stems(words), *_prefixes(words), *_pairs(words)])
        length = 1 - _LENGTH_EFFECT + _LENGTH_EFFECT * len(words) / _TYPICAL_LENGTH
        return {
            term: count * (_SATURATION + 1) / (count + _SATURATION * length)
            for term, count in counts.items()
        }

    def of_query(self, text: str, synonyms: Sequence[str] = ()) -> Weights:
        words = self._words(text)
        return (
            dict.fromkeys(_stems(self._words(" ".join(synonyms))), _SYNONYM_WEIGHT)
            | dict.fromkeys(_pairs(words), _PAIR_WEIGHT)
            | dict.fromkeys(_prefixes(words), _PREFIX_WEIGHT)
            | dict.fromkeys(_stems(words), 1.0)
        )

    def share_found(self, query: str, text: str) -> float:
        """How many of the query's words the text has, from 0 to 1."""
        asked = self._stems_in(query)
        return len(asked & self._stems_in(text)) / max(1, len(asked))

    def _words(self, text: str) -> list[_Word]:
        found = _WORD.findall(_APOSTROPHE.sub("", text.casefold()))
        return [word for each in found if (word := _read(self._stemmer, each))]


@lru_cache(maxsize=16_384)
def _read(stemmer: Bm25, word: str) -> _Word | None:
    """None for a stop word."""
    if word[0].isdigit():
        return _Word(_term(word.replace(",", ".")), None)
    stems = stemmer.embed_query(word).indices
    prefix = without_accents(word)[:_PREFIX_LENGTH]
    return _Word(stems[0], _term(f"{prefix}*")) if stems else None


def without_accents(word: str) -> str:
    if word.isascii():
        return word
    return "".join(c for c in unicodedata.normalize("NFKD", word) if not unicodedata.combining(c))


def _stems(words: Sequence[_Word]) -> list[int]:
    return [word.stem for word in words]


def _prefixes(words: Sequence[_Word]) -> list[int]:
    return [word.prefix for word in words if word.prefix is not None]


def _pairs(words: Sequence[_Word]) -> list[int]:
    """A "door lock" is a better match for those words than a "lock for a shed door"."""
    return [_term(f"{left.stem} {right.stem}") for left, right in pairwise(words)]


def _term(text: str) -> int:
    return zlib.crc32(text.encode())
