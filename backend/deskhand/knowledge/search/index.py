"""Searches one version of some texts, and brings a collection in line with it."""

import hashlib
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import structlog

from deskhand.knowledge.search.errors import SearchUnavailableError
from deskhand.knowledge.search.keywords import Keywords
from deskhand.knowledge.search.meanings import Meanings
from deskhand.knowledge.search.store import Point, Store

_BATCH = 256
# Raise it whenever texts become vectors in another way.
_FORMAT = 1

log = structlog.get_logger()


class Document(NamedTuple):
    words: str
    """What keywords are taken from."""
    prose: str
    """What is embedded."""


@dataclass(frozen=True)
class Hit:
    key: str
    score: float
    """BM25 as a share of the best hit's, plus the closeness in meaning."""
    meaning: float | None
    """None while the embedder is down."""
    has_keywords: bool


@dataclass(frozen=True)
class Engine:
    store: Store
    keywords: Keywords
    meanings: Meanings


def collection_name(meanings: Meanings, language: str) -> str:
    """Another embedder or language is another collection."""
    return f"{_digest(str(_FORMAT), meanings.name, language):016x}"


class SearchIndex:
    """A point's id is made from its text, so two versions can share a collection: the old one
    answers while the new one is filled, and each ignores the points of the other."""

    def __init__(self, engine: Engine, documents: Mapping[str, Document]) -> None:
        self.store, self.keywords, self._meanings = engine.store, engine.keywords, engine.meanings
        self.documents = documents
        self._points = {key: _digest(key, *document) for key, document in documents.items()}
        self._keys = {point: key for key, point in self._points.items()}

    @cached_property
    def version(self) -> str:
        """The same for the same points."""
        return f"{collection_name(self._meanings, self.keywords.language)}-{sum(self._keys):x}"

    def fill(self) -> Iterator[tuple[int, int]]:
        """Embeds what the collection lacks, yielding how many are done and of how many."""
        stored = self.store.ids()
        new = [key for key, point in self._points.items() if point not in stored]
        for start in range(0, len(new), _BATCH):
            batch = new[start : start + _BATCH]
            self.store.add(self._as_points(batch))
            yield start + len(batch), len(new)
        self.store.is_lost = False

    def count_beyond(self, other: "SearchIndex") -> int:
        """How many of its texts the other lacks."""
        return len(self._keys.keys() - other._keys.keys())

    def stale_points(self) -> set[int]:
        """Those of every other version."""
        return self.store.ids() - self._keys.keys()

    def prune(self) -> None:
        if stale := self.stale_points():
            self.store.remove(stale)

    def search(
        self,
        query: str,
        limit: int,
        among: Collection[str] | None = None,
        synonyms: Sequence[str] = (),
    ) -> list[Hit]:
        """The best `limit` by keywords and as many by meaning, each scored both ways."""
        only = None if among is None else [self._points[key] for key in among]
        if not query.strip() or only == []:
            return []
        if self.store.is_lost:  # Half an index would tell shoppers that products do not exist.
            raise SearchUnavailableError("The index was lost, and is being filled again.")
        weights = self.keywords.of_query(query, synonyms)
        keywords = self._own(self.store.nearest(weights, limit, only)) if weights else {}
        meanings = self._closeness(query, limit, only, keywords.keys())
        best = max(keywords.values(), default=0) or 1
        hits = (
            Hit(
                self._keys[point],
                keywords.get(point, 0) / best + self._meanings.weight * meanings.get(point, 0),
                meanings.get(point),
                point in keywords,
            )
            for point in keywords | meanings
        )
        return sorted(hits, key=lambda hit: (-hit.score, hit.key))

    def share_found(self, query: str, key: str) -> float:
        """How many of the query's words this document has, from 0 to 1."""
        return self.keywords.share_found(query, self.documents[key].words)

    def _closeness(
        self, query: str, limit: int, only: list[int] | None, also: Collection[int]
    ) -> dict[int, float]:
        try:
            vector = self._meanings.of_query(query)
            cosines = self._own(self.store.nearest(vector, limit, only))
            if unscored := [point for point in also if point not in cosines]:
                cosines |= self.store.nearest(vector, len(unscored), unscored)
            return {point: self._meanings.closeness(cosine) for point, cosine in cosines.items()}
        except SearchUnavailableError as error:
            log.warning("searching_by_keywords_alone", cause=error.message)
            return {}

    def _own(self, scores: dict[int, float]) -> dict[int, float]:
        return {point: score for point, score in scores.items() if point in self._keys}

    def _as_points(self, keys: Sequence[str]) -> list[Point]:
        documents = [self.documents[key] for key in keys]
        vectors = self._meanings.of_documents([document.prose for document in documents])
        return [
            Point(self._points[key], vector, self.keywords.of_document(document.words))
            for key, document, vector in zip(keys, documents, vectors, strict=True)
        ]


def _digest(*parts: str) -> int:
    return int.from_bytes(hashlib.blake2b("\0".join(parts).encode(), digest_size=8).digest()) >> 1
