"""Closeness in meaning, on one scale whatever the embedding model."""

import tomllib
from collections.abc import Sequence
from functools import cached_property, lru_cache
from importlib.resources import files

import numpy as np

from deskhand.business.settings import Search
from deskhand.knowledge.search.encoders import BuiltInEncoder, Encoder

# Models read a few hundred words at most, and some servers refuse more.
_LONGEST_TEXT = 1500
_WEIGHT_IN_A_FOREIGN_LANGUAGE = 0.3


class Meanings:
    def __init__(self, encoder: Encoder, settings: Search, language: str) -> None:
        self.name = encoder.name + settings.document_prefix
        self._settings = settings
        # The built-in model knows English, and of other languages mostly their spelling.
        self.is_foreign = isinstance(encoder, BuiltInEncoder) and language != "en"
        self.weight = _WEIGHT_IN_A_FOREIGN_LANGUAGE if self.is_foreign else 1.0
        self._encoder = encoder
        self._language = language
        self._query = lru_cache(maxsize=1024)(lambda text: encoder.queries([text])[0])

    def of_documents(self, texts: Sequence[str]) -> list[list[float]]:
        prefix = self._settings.document_prefix
        vectors = self._encoder.documents([prefix + text[:_LONGEST_TEXT] for text in texts])
        return [vector.tolist() for vector in vectors]

    def of_query(self, text: str) -> list[float]:
        vector: list[float] = self._query(self._settings.query_prefix + text).tolist()
        return vector

    def closeness(self, cosine: float) -> float:
        """0 for unrelated texts, and 1 for the same."""
        return (cosine - self._zero) / (1 - self._zero)

    @cached_property
    def _zero(self) -> float:
        source = (files("deskhand.knowledge.search") / "unrelated.toml").read_text("utf-8")
        phrases = tomllib.loads(source)[self._language]
        vectors = self._encoder.queries([self._settings.query_prefix + text for text in phrases])
        vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
        cosines = (vectors @ vectors.T)[np.triu_indices(len(vectors), 1)]
        return min(float(cosines.mean()), 0.99)
