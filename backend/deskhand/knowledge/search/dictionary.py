"""Tells a real word from a typo."""

from functools import cached_property

from spellchecker import SpellChecker

from deskhand.knowledge.embedder import Embedder
from deskhand.knowledge.search.keywords import without_accents

# The lists give this count to every word too rare to have been counted.
_RARE = 50
_SHORT = 5


class Dictionary:
    def __init__(self, language: str, embedder: Embedder) -> None:
        """The embedder's vocabulary adds the brands and new words that a word list lacks."""
        self._language = language.partition("-")[0]
        self._embedder = embedder

    def is_everyday(self, word: str) -> bool:
        return word in self._embedder.words

    def has(self, word: str) -> bool:
        return word in self._common

    def nearly_has(self, word: str) -> bool:
        """Whether it is an odd form of a real word, or one typed without its accents."""
        # The list is of European Portuguese, and most short strings are words in Brazil.
        is_plausible = self._language == "pt" and len(word) <= _SHORT
        return is_plausible or self._embedder.knows(word) or word in self._unaccented

    @cached_property
    def _common(self) -> frozenset[str]:
        counts = SpellChecker(self._language).word_frequency.dictionary
        return frozenset(word for word, count in counts.items() if count > _RARE)

    @cached_property
    def _unaccented(self) -> frozenset[str]:
        return frozenset(without_accents(word) for word in self._common if not word.isascii())
