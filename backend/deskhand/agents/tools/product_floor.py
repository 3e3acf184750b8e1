"""The relevance floor. An index always has a nearest product, but a shop may not sell the thing."""

from itertools import dropwhile
from typing import Literal

from deskhand.business.vocabulary import Vocabulary
from deskhand.knowledge.search.index import Hit, SearchIndex

Likeness = Literal["named", "same", "close"]
"""It bears every word of the query; it may be the same thing in other words; it is only near."""

# A need ("something to boil water") is worded nothing like the product that meets it.
_MEETS_A_NEED = 0.28
_WORDS_IN_A_PHRASE = 3
_SAME_IN_MEANING = 0.55
_CLOSE_IN_NAME_AND_MEANING = 0.85


class Floor:
    def __init__(self, query: str, vocabulary: Vocabulary, index: SearchIndex) -> None:
        self._query = query
        self._index = index
        words = list(dropwhile(lambda word: word.stop, vocabulary.words(query)))
        self._is_a_need = bool(words) and words[0].term in vocabulary.vague
        self._is_a_phrase = len(words) >= _WORDS_IN_A_PHRASE and sum(w.matters for w in words) > 1

    def judge(self, hit: Hit, labels: str) -> Likeness | None:
        """It goes by brand, name and category: a bag "for kayaks" is no kayak."""
        named, meaning = self._index.keywords.share_found(self._query, labels), hit.meaning or 0
        if named == 1:
            return "named"
        if self._is_a_need and meaning >= _MEETS_A_NEED:
            return "same"
        # A tent is this close to "tent stakes" too, but only through the word that they share.
        if meaning >= _SAME_IN_MEANING:
            return "close" if named else "same"
        may_meet_it = self._is_a_phrase and meaning >= _MEETS_A_NEED
        return "close" if may_meet_it or named + meaning >= _CLOSE_IN_NAME_AND_MEANING else None
