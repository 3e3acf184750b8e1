"""Tells whether one of the shop's own articles is about a question.

Every message passes here, so it does without the search, which may be a call to a server."""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from weakref import WeakKeyDictionary

from deskhand.agents.shop import Shop
from deskhand.business.vocabulary import Vocabulary, Word
from deskhand.knowledge.passages import Passage

_PASSAGES_COMPARED = 3
_HEADING_WEIGHT = 3
_LEAST_SHARE = 0.3

_Terms = tuple[tuple[str, ...], ...]
# A change to one article or product leaves the other passages as they were.
_read: dict[Vocabulary, WeakKeyDictionary[Passage, _Terms]] = defaultdict(WeakKeyDictionary)


class Coverage:
    def __init__(self, shop: Shop) -> None:
        self._vocabulary = shop.vocabulary
        self._vector = shop.embedder.vector
        self._passages = list(shop.help.passages.values())
        self._holders: dict[str, dict[int, int]] = defaultdict(dict)
        for number, passage in enumerate(self._passages):
            in_text, in_heading = _terms_of(passage, self._vocabulary)
            for terms, weight in ((in_text, 1), (in_heading, _HEADING_WEIGHT)):
                for term in terms:
                    self._holders[term][number] = weight

    def has(self, word: Word) -> bool:
        return word.term in self._holders

    def prices(self, word: Word) -> bool:
        """Whether an article says what this costs: "Assembly is $35"."""
        vocabulary = self._vocabulary
        sums, holders = vocabulary.related(vocabulary.cost), self._holders.get(word.term, {})
        priced = (n for n in holders if any(n in self._holders.get(term, ()) for term in sums))
        sentences = (s for n in priced for s in self._passages[n].sentences)
        return any(word.term in t and t & sums for t in map(vocabulary.terms, sentences))

    def of(self, text: str, words: Sequence[Word]) -> float:
        """From 0 to 1: how well a heading or a sentence agrees with it, in words and in meaning."""
        said = [word for word in words if not word.stop]
        return max((self._match(text, said, p) for p in self._likeliest(said)), default=0)

    def _likeliest(self, said: Sequence[Word]) -> list[Passage]:
        scores: Counter[int] = Counter()
        for term in dict.fromkeys(word.term for word in said):
            holders = self._holders.get(term, {})
            rarity = math.log(1 + len(self._passages) / (1 + len(holders)))
            scores.update({number: weight * rarity for number, weight in holders.items()})
        return [self._passages[number] for number, _ in scores.most_common(_PASSAGES_COMPARED)]

    def _match(self, text: str, said: Sequence[Word], passage: Passage) -> float:
        telling = [word for word in said if word.matters] or said
        wanted = [self._vocabulary.related(word.term) | {word.term} for word in telling]
        heading = self._vocabulary.terms(passage.heading)

        def share(line: str) -> float:
            terms = heading | self._vocabulary.terms(line)
            return sum(not terms.isdisjoint(ways) for ways in wanted) / len(wanted)

        sentence = max(passage.sentences, key=share, default="")
        return max(
            (
                share(line) * float(self._vector(text) @ self._vector(line))
                for line in {passage.article.title, passage.section, sentence}
                if line and share(line) >= _LEAST_SHARE
            ),
            default=0,
        )


def _terms_of(passage: Passage, vocabulary: Vocabulary) -> _Terms:
    known = _read[vocabulary]
    if (terms := known.get(passage)) is None:
        texts = passage.text, passage.heading
        terms = known[passage] = tuple(tuple(vocabulary.terms(text)) for text in texts)
    return terms
