"""A Qdrant index of keywords and meanings. It is derived: deleting it only costs a rebuild."""

import hashlib
import shutil
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import qdrant_edge as qdrant
import structlog

from deskhand.knowledge.embedder import DIMENSIONS, MODEL, Embedder

_BATCH = 500
_SYNONYM_WEIGHT = 0.5
_LANGUAGES = {"en": "english", "pt-BR": "portuguese"}
_CONFIG = qdrant.EdgeConfig(
    vectors={"meaning": qdrant.EdgeVectorParams(DIMENSIONS, qdrant.Distance.Cosine)},
    sparse_vectors={"keywords": qdrant.EdgeSparseVectorParams(modifier=qdrant.Modifier.Idf)},
    max_search_threads=1,
)

log = structlog.get_logger()


@dataclass(frozen=True)
class Hit:
    key: str
    keywords: float
    """BM25, as a share of the best hit's."""
    meaning: float
    """Cosine similarity."""

    @property
    def score(self) -> float:
        return self.keywords + self.meaning


class SearchIndex:
    def __init__(
        self, folder: Path, embedder: Embedder, language: str, texts: Mapping[str, str]
    ) -> None:
        """Opens the index and brings it in line with `texts`, embedding only what changed."""
        self._embedder = embedder
        self._bm25 = qdrant.Bm25(
            qdrant.Bm25Config(language=_LANGUAGES[language], ascii_folding=True, avg_len=50)
        )
        self._points = {key: _point_id(language, key, text) for key, text in texts.items()}
        self._keys: dict[object, str] = {point: key for key, point in self._points.items()}
        self._shard = _open(folder)
        self._sync(folder.name, texts)

    def search(
        self,
        query: str,
        limit: int,
        among: Collection[str] | None = None,
        synonyms: Sequence[str] = (),
    ) -> list[Hit]:
        """The best hits by keywords and by meaning, each scored both ways, best first."""
        only = None if among is None else {self._points[key] for key in among}
        keywords = self._nearest(self._keywords(query, synonyms), "keywords", limit, only)
        vector = self._embedder.vector(query).tolist()
        meaning = self._nearest(vector, "meaning", limit, only)
        if unscored := keywords.keys() - meaning.keys():
            only = {self._points[key] for key in unscored}
            meaning |= self._nearest(vector, "meaning", len(only), only)
        best = max(keywords.values(), default=0) or 1
        hits = [Hit(key, keywords.get(key, 0) / best, cosine) for key, cosine in meaning.items()]
        return sorted(hits, key=lambda hit: (-hit.score, hit.key))

    def close(self) -> None:
        self._shard.close()

    def _keywords(self, query: str, synonyms: Sequence[str]) -> qdrant.SparseVector:
        weights = dict.fromkeys(self._bm25.embed_query(" ".join(synonyms)).indices, _SYNONYM_WEIGHT)
        weights |= dict.fromkeys(self._bm25.embed_query(query).indices, 1.0)
        return qdrant.SparseVector(list(weights), list(weights.values()))

    def _nearest(
        self,
        vector: list[float] | qdrant.SparseVector,
        using: str,
        limit: int,
        only: set[int] | None,
    ) -> dict[str, float]:
        chosen = None if only is None else qdrant.Filter(must=[qdrant.HasIdCondition({*only})])
        query = qdrant.Query.Nearest(vector, using=using)
        found = self._shard.query(qdrant.QueryRequest(limit, query=query, filter=chosen))
        return {self._keys[point.id]: point.score for point in found}

    def _sync(self, name: str, texts: Mapping[str, str]) -> None:
        count = self._shard.count(qdrant.CountRequest())
        records, _ = self._shard.scroll(qdrant.ScrollRequest(limit=count + 1, with_payload=False))
        stored = {record.id for record in records}
        if stale := [point for point in stored if point not in self._keys]:
            self._shard.update(qdrant.UpdateOperation.delete_points(stale))
        new = [key for key, point in self._points.items() if point not in stored]
        for start in range(0, len(new), _BATCH):
            batch = new[start : start + _BATCH]
            self._upsert({key: texts[key] for key in batch})
            log.info("indexing", index=name, done=start + len(batch), of=len(new))
        if stale or new:
            self._shard.optimize()
            self._shard.flush()

    def _upsert(self, texts: Mapping[str, str]) -> None:
        vectors = self._embedder.vectors(list(texts.values()))
        points = [
            qdrant.Point(
                self._points[key],
                {"meaning": vector.tolist(), "keywords": self._bm25.embed_document(text)},
            )
            for (key, text), vector in zip(texts.items(), vectors, strict=True)
        ]
        self._shard.update(qdrant.UpdateOperation.upsert_points(points))


def _point_id(language: str, key: str, text: str) -> int:
    """Made from all that shapes the vectors, so a changed text is simply another point."""
    digest = hashlib.blake2b("\0".join((MODEL, language, key, text)).encode(), digest_size=8)
    return int.from_bytes(digest.digest()) >> 1


def _open(folder: Path) -> qdrant.EdgeShard:
    if folder.exists():
        try:
            return qdrant.EdgeShard.load(str(folder), _CONFIG)
        except Exception as error:  # The library raises nothing more specific.
            log.warning("index_unreadable_so_rebuilding", index=folder.name, cause=str(error))
            shutil.rmtree(folder)
    folder.mkdir(parents=True)
    return qdrant.EdgeShard.create(str(folder), _CONFIG)
