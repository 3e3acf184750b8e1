"""Recognises the questions that staff have said an article answers."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from typing import NamedTuple

from deskhand.business.grammar import fold
from deskhand.business.vocabulary import Vocabulary
from deskhand.knowledge.articles import Article
from deskhand.knowledge.embedder import Embedder
from deskhand.knowledge.likeness import Likeness

LONGEST_PHRASING = 500
_PHRASINGS_COMPARED = 3
_THE_SAME, _NEARLY_THE_SAME, _ALIKE_AS_A_WHOLE = 0.92, 0.8, 0.5


class Match(NamedTuple):
    article: Article
    is_same: bool
    """It is one of the phrasings. A question that is only like one may have a better answer."""
    until_sold: bool
    """It was written for a product that the catalogue lacked, and may have by now."""


class _Phrasing(NamedTuple):
    text: str
    terms: frozenset[str]
    article_id: str


class Taught:
    def __init__(
        self,
        articles: Sequence[Article],
        vocabulary: Vocabulary,
        embedder: Embedder,
        mend: Callable[[str], str],
    ) -> None:
        self._vocabulary = vocabulary
        self._likeness = Likeness(vocabulary, embedder)
        self._vector = embedder.vector
        self._mend = mend
        self._exact = {
            wording(text): Match(each, is_same=True, until_sold=text in each.until_sold)
            for each in articles
            for text in each.phrasings
        }
        self._exact.pop("", None)  # Or "???" would stand for every message without a word.
        self._holders: dict[str, list[_Phrasing]] = defaultdict(list)
        self._known: dict[str, set[str]] = {}
        self._articles = {article.id: article for article in articles if article.phrasings}
        for article in self._articles.values():
            self._learn(article)

    def match(self, question: str) -> Match | None:
        return self._find(question[:LONGEST_PHRASING]) if self._exact else None

    def _learn(self, article: Article) -> None:
        text = "\n".join([article.title, article.content, *article.phrasings])
        self._known[article.id] = {*self._vocabulary.terms(text), *self._vocabulary.aspects}
        for text in article.phrasings:
            phrasing = _Phrasing(text, self._terms(text), article.id)
            for term in phrasing.terms:
                self._holders[term].append(phrasing)

    def _find(self, question: str) -> Match | None:
        if exact := self._exact.get(wording(question)):
            return exact
        question = self._mend(question)
        terms = self._terms(question)
        if not (candidates := self._sharing_most(terms)):
            return None
        gist, between = self._likeness.gist, self._likeness.between
        scored = ((between(gist(question), gist(each.text)), each) for each in candidates)
        likeness, nearest = max(scored, key=lambda pair: pair[0])
        # An unknown word may be the very subject: Mexico, where the answer is about Canada.
        is_known = terms <= self._known[nearest.article_id]
        if likeness < (self._likeness.enough if is_known else _NEARLY_THE_SAME):
            return None
        # One shared word can mislead: hiring staff is not hiring a tent.
        if self._vector(question) @ self._vector(nearest.text) < _ALIKE_AS_A_WHOLE:
            return None
        is_same = terms == nearest.terms and likeness >= _THE_SAME
        article = self._articles[nearest.article_id]
        return Match(article, is_same, until_sold=nearest.text in article.until_sold)

    def _sharing_most(self, terms: frozenset[str]) -> list[_Phrasing]:
        shares: Counter[_Phrasing] = Counter(p for t in terms for p in self._holders.get(t, ()))
        ranked = sorted(shares, key=lambda p: (-shares[p] / len(terms | p.terms), p.text))
        return ranked[:_PHRASINGS_COMPARED]

    def _terms(self, text: str) -> frozenset[str]:
        return frozenset(word.term for word in self._likeness.telling_words(text))


def wording(question: str) -> str:
    """The same whatever the case, accents and punctuation."""
    return " ".join(re.findall(r"\w+", fold(question)))
