"""How alike shoppers' questions are, by their meaning and by the words that they share."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from deskhand.business.vocabulary import Vocabulary, Word
from deskhand.knowledge.embedder import Embedder, Vector


class Gist(NamedTuple):
    vector: Vector
    terms: Mapping[str, float]
    """Like the vector, of length 1."""


class Likeness:
    def __init__(self, vocabulary: Vocabulary, embedder: Embedder) -> None:
        self._vocabulary = vocabulary
        self._embedder = embedder
        # Of another language than English, the embedder knows little more than the spelling.
        self.weight_of_words, self.enough = (
            (0.2, 0.57) if vocabulary.is_known_to_embedder else (0.5, 0.46)
        )

    def telling_words(self, text: str) -> list[Word]:
        words = [word for word in self._vocabulary.words(text) if not word.stop]
        return [word for word in words if word.matters] or words

    def gist(self, text: str) -> Gist:
        """The telling words count again alone, or every "do you sell…?" would be alike."""
        words = self.telling_words(text)
        subject = " ".join(word.text.lower() for word in words)
        vector = self._embedder.vector(text) + self._embedder.vector(subject or text)
        terms = {word.term for word in words}
        return Gist(vector / np.linalg.norm(vector), {term: len(terms) ** -0.5 for term in terms})

    def between(self, one: Gist, other: Gist) -> float:
        shared = sum(weight * other.terms.get(term, 0) for term, weight in one.terms.items())
        meaning = float(one.vector @ other.vector)
        return meaning + self.weight_of_words * (shared - meaning)
