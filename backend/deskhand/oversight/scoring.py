"""Gives each new answer its review, and scores it again when the shopper reacts."""

import random
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import zip_longest

import structlog
from sqlalchemy import Connection

from deskhand.agents.reviewing.signals import score_from_signals
from deskhand.agents.reviewing.wording import key_words
from deskhand.agents.shop import Shop
from deskhand.agents.specialists import HUMAN
from deskhand.business.vocabulary import Vocabulary
from deskhand.conversations.runs import recall_up_to
from deskhand.oversight.history import SMALL_TALK, History, Turn, read_reviews
from deskhand.quality.reviews import NewReview, TurnKey, count_in, insert_reviews, rescore
from deskhand.quality.scores import Reaction, Review

TURNS_READ = 4
MOST_PENDING = 200
"""While this many wait for the reviewer model, no more are sampled."""

_REACTION_SECONDS = 300
_SAME_QUESTION = 0.6

log = structlog.get_logger()


def score_answers(
    db: Connection, histories: Sequence[History], shop: Shop, sample_percent: float
) -> None:
    room = MOST_PENDING - count_in(db, "pending", MOST_PENDING) if sample_percent else 0
    new = []
    for history in histories:
        for turn, reaction in _reactions(history, shop.vocabulary):
            key, old = TurnKey(history.thread_id, turn.run_id), history.reviews.get(turn.run_id)
            if old is None and room > 0 and 100 * random.random() < sample_percent:
                room -= 1
                new.append(NewReview(key, turn.started_at, "none", Review(method="model")))
            elif old is None:
                review = _score(db, key, turn, reaction, shop)
                new.append(NewReview(key, turn.started_at, reaction, review))
            elif old.method == "signals" and old.reaction != reaction:
                rescore(db, key, _score(db, key, turn, reaction, shop), reaction)
    insert_reviews(db, new)
    read_reviews(db, histories)


def _score(db: Connection, key: TurnKey, turn: Turn, reaction: Reaction, shop: Shop) -> Review:
    turns = recall_up_to(db, *key, TURNS_READ)
    try:
        return score_from_signals(turns, shop, turn.intent, turn.blocked_by, reaction)
    except Exception as error:
        # One answer must not hold up the queue behind it for ever.
        log.exception("review_failed", thread=key.thread_id, run=key.run_id)
        return Review(method="signals", failure=f"The review failed with {type(error).__name__}.")


def _reactions(history: History, vocabulary: Vocabulary) -> Iterator[tuple[Turn, Reaction]]:
    """For each turn that answered something."""
    for turn, following in zip_longest(history.turns, history.turns[1:]):
        is_answer = turn.outcome in ("answered", "unanswered", "clarifying") and turn.intent
        if is_answer and turn.intent not in SMALL_TALK and turn.intent != HUMAN:
            yield turn, _reaction(history, turn, following, vocabulary)


def _reaction(
    history: History, turn: Turn, following: Turn | None, vocabulary: Vocabulary
) -> Reaction:
    if rating := history.ratings.get(turn.run_id):
        return "liked" if rating.is_helpful else "disliked"
    ended = turn.started_at + turn.total_ms / 1000
    until = ended + _REACTION_SECONDS
    if following and following.started_at <= until:
        until = following.started_at
        if following.intent == HUMAN:
            return "asked_for_person"
        questions = turn.question, following.question
        if turn.intent == following.intent and _is_repeated(*questions, vocabulary):
            return "rephrased"
    asked_at = (handoff.requested_at for handoff in history.handoffs if handoff.reason == "asked")
    return "asked_for_person" if any(ended < at < until for at in asked_at) else "none"


# Every pair in a thread is compared again when the thread changes.
@lru_cache(maxsize=4096)
def _is_repeated(question: str, following: str, vocabulary: Vocabulary) -> bool:
    """A word more or less is the same question. Another size, figure or aspect is a new one."""
    shorter, longer = sorted(map(vocabulary.terms, (question, following)), key=len)
    is_alike = shorter <= longer and len(shorter) >= _SAME_QUESTION * len(longer)
    return is_alike and bool(key_words(question, vocabulary))
