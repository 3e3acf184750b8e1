"""How a conversation has turned out. "Helped" takes evidence: silence is none."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Literal

from deskhand.business.vocabulary import Vocabulary
from deskhand.oversight.history import SMALL_TALK, History

Ending = Literal["helped", "unhelpful", "handed_off", "silent", "open"]

OPEN_MINUTES = 30
"""For this long after its last message, a silent conversation counts as still open."""


def ending_of(history: History, vocabulary: Vocabulary) -> tuple[Ending, str | None]:
    """With the evidence, for one that was helped. The shopper's latest sign decides."""
    if history.handoffs:
        return "handed_off", None
    _, sign = max(_signs(history, vocabulary), default=(0, None))
    if sign is None:
        return "silent", None
    return ("unhelpful", None) if sign == "thumbs_down" else ("helped", sign)


def _signs(history: History, vocabulary: Vocabulary) -> Iterator[tuple[float, str]]:
    for rating in history.ratings.values():
        yield rating.rated_at, "thumbs_up" if rating.is_helpful else "thumbs_down"
    for success in history.successes:
        yield success.at, success.kind
    disliked = {rating.run_id for rating in history.ratings.values() if not rating.is_helpful}
    for turn, reply in pairwise(history.turns):
        # Thanks for "I couldn't find that", or after a thumbs-down, are only good manners.
        was_answered = turn.outcome == "answered" and turn.intent not in SMALL_TALK
        is_closing = reply.intent in ("thanks", "goodbye") and turn.run_id not in disliked
        if was_answered and is_closing and vocabulary.cue("grateful").search(reply.question):
            yield reply.started_at, "thanks"
