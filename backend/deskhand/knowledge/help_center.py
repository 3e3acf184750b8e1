"""The shop's help articles, and search over them."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice

from deskhand.knowledge.articles import Article
from deskhand.knowledge.passages import Passage, passages_of
from deskhand.knowledge.search.index import Document, Engine, Hit, SearchIndex

_CANDIDATES = 50
# Without a shared word, a passage must be this close in meaning to count as related.
_LEAST_MEANING = 0.26


@dataclass(frozen=True)
class FoundPassage:
    passage: Passage
    score: float


class HelpCenter:
    def __init__(
        self, articles: Sequence[Article], engine: Engine, earlier: "HelpCenter | None" = None
    ) -> None:
        """What `earlier` has cut into passages is not cut again."""
        self.articles = {article.id: article for article in articles}
        self.passages_of: dict[str, list[Passage]] = {
            key: earlier.passages_of[key]
            if earlier and earlier.articles.get(key) == article
            else passages_of(article)
            for key, article in self.articles.items()
        }
        self.passages = {p.key: p for passages in self.passages_of.values() for p in passages}
        self._is_foreign = engine.meanings.is_foreign
        self.index = SearchIndex(engine, {key: _document(p) for key, p in self.passages.items()})

    def search(self, query: str, synonyms: Sequence[str], limit: int) -> list[FoundPassage]:
        hits = self.index.search(query, max(limit, _CANDIDATES), synonyms=synonyms)
        words = " ".join([query, *synonyms])
        related = (hit for hit in hits if self._is_related(words, hit))
        return [FoundPassage(self.passages[hit.key], hit.score) for hit in islice(related, limit)]

    def _is_related(self, words: str, hit: Hit) -> bool:
        if self._is_foreign:
            # There closeness is chance, which any further word can turn.
            return hit.has_keywords
        return (hit.meaning or 0) >= _LEAST_MEANING or self.index.share_found(words, hit.key) > 0


def _document(passage: Passage) -> Document:
    whole = f"{passage.heading}\n{passage.text}"
    # An untitled article is known by its opening words. Twice, they would crowd out the rest.
    is_repeated = passage.text.startswith(passage.heading.removesuffix("…"))
    return Document(words=whole, prose=passage.text if is_repeated else whole)
