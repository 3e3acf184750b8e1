"""The shop's help articles, and search over them."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from deskhand.knowledge.articles import Article
from deskhand.knowledge.embedder import Embedder
from deskhand.knowledge.index import SearchIndex
from deskhand.knowledge.passages import Passage, passages_of

_CANDIDATES = 30
# Without a shared keyword, a passage must be this close in meaning to count as related.
_LEAST_MEANING = 0.3


@dataclass(frozen=True)
class FoundPassage:
    passage: Passage
    score: float


class HelpCenter:
    def __init__(
        self, articles: Sequence[Article], index_folder: Path, embedder: Embedder, language: str
    ) -> None:
        self.articles = {article.id: article for article in articles}
        self.passages = {p.key: p for article in articles for p in passages_of(article)}
        texts = {key: f"{p.heading}\n{p.text}" for key, p in self.passages.items()}
        self._index = SearchIndex(index_folder, embedder, language, texts)

    def search(self, query: str, synonyms: Sequence[str], limit: int) -> list[FoundPassage]:
        hits = self._index.search(query, max(limit, _CANDIDATES), synonyms=synonyms)
        related = [hit for hit in hits if hit.keywords or hit.meaning >= _LEAST_MEANING]
        return [FoundPassage(self.passages[hit.key], hit.score) for hit in related[:limit]]

    def close(self) -> None:
        self._index.close()
