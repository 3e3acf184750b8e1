"""Scores an answer from what can be measured. Tone cannot be, so it has no score."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from deskhand.agents.reviewing.wording import FEWEST_WORDS, Measures, Overlap, measure
from deskhand.agents.shop import Shop
from deskhand.agents.specialists import OFF_TOPIC, ORDERS, PURCHASES
from deskhand.conversations.memory import TurnMemory
from deskhand.quality.scores import LOW_SCORE, Reaction, Review

_OWN_WORDS = 1
"""Any rewording brings in a word of its own."""
_MOST_QUOTED = 5
# The share of words found at which a score is 0, and at which it is 10.
_COVERED = 0.0, 0.75
_SOURCED = 0.35, 0.95


@dataclass(frozen=True)
class _Signal:
    dimension: Literal["relevance", "accuracy"]
    score: int
    finding: str
    suggestion: str = ""


_LIKED = _Signal("relevance", 10, "The shopper gave it a thumbs-up.")
_COMPLAINTS = {
    "disliked": _Signal(
        "relevance",
        2,
        "The shopper gave it a thumbs-down.",
        "Check that the sources say what this shopper needed.",
    ),
    "asked_for_person": _Signal(
        "relevance",
        4,
        "The shopper turned to a person next.",
        "See what staff replied, and add it to an article.",
    ),
    "rephrased": _Signal(
        "relevance",
        5,
        "The shopper asked the same thing again.",
        "Put the shopper's own words in the article or product that answers this.",
    ),
}
_UNANSWERED = _Signal(
    "relevance",
    3,
    "The assistant found no answer in the sources.",
    "If it should know this, write an article or add to the product's description.",
)


def score_from_signals(
    turns: Sequence[TurnMemory],
    shop: Shop,
    intent: str | None,
    blocked_by: str | None,
    reaction: Reaction,
) -> Review:
    """Of the last turn. Each dimension takes its worst signal."""
    measures = measure(turns, shop)
    signals = list(_accuracy(measures.answer, blocked_by))
    if reaction == "liked":
        signals.append(_LIKED)
    else:
        signals += _relevance(turns[-1], intent, measures, reaction)

    def worst(dimension: str) -> int | None:
        return min((s.score for s in signals if s.dimension == dimension), default=None)

    low = [signal for signal in signals if signal.score <= LOW_SCORE]
    return Review(
        method="signals",
        relevance=worst("relevance"),
        accuracy=worst("accuracy"),
        issues=[signal.finding for signal in low],
        suggestions=[signal.suggestion for signal in low],
        measured=[signal.finding for signal in signals if signal.score > LOW_SCORE],
    )


def _relevance(
    turn: TurnMemory, intent: str | None, measures: Measures, reaction: Reaction
) -> Iterator[_Signal]:
    if reaction in _COMPLAINTS:
        yield _COMPLAINTS[reaction]
    # Turning down what is off topic is right, and talk of an order is a dialogue of short replies.
    if intent == OFF_TOPIC or intent in ORDERS.intents + PURCHASES.intents:
        return
    if turn.outcome == "unanswered":
        yield _UNANSWERED
    elif turn.outcome == "answered" and (words := measures.question).total:
        finding = f"Key words of the question in the answer or its source: {_tell(words)}"
        suggestion = "Check that it answers the question, or add the missing facts to a source."
        yield _Signal(
            "relevance", _scaled(words.found / words.total, *_COVERED), finding, suggestion
        )


def _accuracy(words: Overlap, blocked_by: str | None) -> Iterator[_Signal]:
    if blocked_by:
        finding = f"The “{blocked_by}” check blocked the first reply, which was replaced."
        yield _Signal("accuracy", 4, finding, "If this is frequent, try another model.")
    if words.total >= FEWEST_WORDS:
        finding = f"Words of the answer found in its sources: {_tell(words)}"
        suggestion = "Compare it with the sources. If it is true, add it to them."
        share = (words.found + _OWN_WORDS) / words.total
        yield _Signal("accuracy", _scaled(share, *_SOURCED), finding, suggestion)


def _scaled(share: float, worst: float, best: float) -> int:
    return round(10 * min(1, max(0, (share - worst) / (best - worst))))


def _tell(words: Overlap) -> str:
    quoted = ", ".join(f"“{word}”" for word in words.missing[:_MOST_QUOTED])
    more = "…" if len(words.missing) > _MOST_QUOTED else "."
    return f"{words.found} of {words.total}." + (f" Not found: {quoted}{more}" if quoted else "")
