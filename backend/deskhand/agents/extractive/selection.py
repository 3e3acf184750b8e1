"""Picks the sentences that answer a question, and tells what they leave unanswered."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from deskhand.agents.shop import Shop
from deskhand.business.vocabulary import Word
from deskhand.guardrails.personal_data.emails import EMAIL

_RELATED, _SIMILAR = 0.8, 0.6
_SIMILAR_FROM = 0.68
_BACKGROUND_WEIGHT = 0.4
_HEADING_WEIGHT = 0.3
_AS_GOOD_WITHIN = 0.15
_MOST_COMPARED = 12


@dataclass(frozen=True)
class Selection:
    sentences: list[str]
    """In their source's order."""
    unanswered: list[Word]
    closeness: float
    """The cosine between the question and the best sentence."""
    support: float = 0
    """How much of the question's wording the sentences and their heading bear out."""


def select(
    shop: Shop,
    question: str,
    asked: Sequence[Word],
    sentences: Sequence[str],
    *,
    background: Sequence[Word] = (),
    given: Collection[str] = (),
    most: int = 2,
) -> Selection:
    """`given` holds the terms of the heading, which every sentence is about."""
    words = [_words_of(shop, sentence) for sentence in sentences]
    support = {word: _support(shop, word, words, guess=word.term not in given) for word in asked}
    support |= _without_deadlines(shop, question, support, sentences)
    unanswered = [w for w, found in support.items() if not found and w.term not in given]
    scores = [0.0] * len(sentences)
    hints = {w: _support(shop, w, words, guess=False) for w in background if w not in support}
    for word, found in (hints | support).items():
        weight = _BACKGROUND_WEIGHT if word not in support else 1
        weight *= _HEADING_WEIGHT if word.term in given else 1
        # "It is free" gives a price as well as "it costs $5" does.
        is_a_price = word.term == shop.vocabulary.cost
        for index, strength in found.items():
            scores[index] += weight * (1 if is_a_price else strength) / len(found) ** 0.25
    shortlist = sorted(range(len(sentences)), key=lambda index: -scores[index])[:_MOST_COMPARED]
    if not shortlist:
        return Selection([], list(asked), 0)
    vector = shop.embedder.vector
    closeness = {i: float(vector(question) @ vector(sentences[i])) for i in shortlist}
    ranked = {i: scores[i] + closeness[i] for i in shortlist}
    own = {word: found for word, found in support.items() if word.term not in given}
    chosen = _choose(ranked, list(own.values()), most)
    # A figure counts only in a sentence on the subject, or in one that refers back to it.
    for word, found in own.items():
        leaning = [i for i in chosen if i == chosen[0] or _refers_back(shop, sentences[i])]
        if found and word.term in shop.vocabulary.figures and found.keys().isdisjoint(leaning):
            unanswered.append(word)
    borne = sum(1 if w.term in given else found.get(chosen[0], 0) for w, found in support.items())
    picked = [sentences[index] for index in sorted(chosen)]
    return Selection(picked, unanswered, closeness[chosen[0]], borne / max(1, len(asked)))


def _words_of(shop: Shop, sentence: str) -> list[Word]:
    """One that gives an email address speaks of email, with or without the word."""
    spelled_out = f"{sentence} email" if "@" in sentence and EMAIL.search(sentence) else sentence
    return [word for word in shop.vocabulary.words(spelled_out) if not word.stop]


def _without_deadlines(
    shop: Shop, question: str, support: dict[Word, dict[int, float]], sentences: Sequence[str]
) -> dict[Word, dict[int, float]]:
    """The days that a shopper has for a return do not say how long a refund takes."""
    cue = shop.vocabulary.cue
    return {
        word: {i: n for i, n in found.items() if not cue("states_deadline").search(sentences[i])}
        for word, found in support.items()
        if word.term in shop.vocabulary.figures and cue("asks_wait").search(question)
    }


def _refers_back(shop: Shop, sentence: str) -> bool:
    return shop.vocabulary.cue("refers_back").search(sentence) is not None


def _support(
    shop: Shop, asked: Word, sentences: Sequence[Sequence[Word]], *, guess: bool
) -> dict[int, float]:
    """How strongly each sentence speaks of this word."""
    related = shop.vocabulary.related(asked.term)
    found = {}
    for index, words in enumerate(sentences):
        terms = {word.term for word in words}
        if asked.term in terms or not related.isdisjoint(terms):
            found[index] = 1.0 if asked.term in terms else _RELATED
    guess &= shop.vocabulary.is_known_to_embedder
    # One name is much like another to the embedder: Canada is not answered by Mexico.
    if found or not guess or not asked.text.islower():
        return found
    vector = shop.embedder.vector
    return {
        index: _SIMILAR
        for index, words in enumerate(sentences[:_MOST_COMPARED])
        if any(
            vector(word.folded) @ vector(asked.folded) >= _SIMILAR_FROM
            for word in words
            if word.matters and word.text.isalpha() and word.text.islower()
        )
    }


def _choose(scores: dict[int, float], support: list[dict[int, float]], most: int) -> list[int]:
    """The best sentence, then any that answer another part or the same part as well."""
    best, *others = sorted(scores, key=lambda index: -scores[index])
    chosen = [best]
    for index in others:
        adds = any(index in found and found.keys().isdisjoint(chosen) for found in support)
        equals = all(index in found for found in support if best in found)
        rivals = equals and scores[index] >= scores[best] - _AS_GOOD_WITHIN
        if len(chosen) < most and (adds or rivals):
            chosen.append(index)
    return chosen
