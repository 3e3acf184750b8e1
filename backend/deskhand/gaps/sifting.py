"""Tells which turns show a gap, and of what kind."""

from dataclasses import dataclass

from deskhand.agents.reading.clarifying import intent_chosen
from deskhand.agents.shop import Shop
from deskhand.agents.specialists import GENERAL, HUMAN, ORDERS, PURCHASES
from deskhand.gaps.candidates import Candidate
from deskhand.gaps.tables import Cause, Kind
from deskhand.guardrails.placeholders import PLACEHOLDER
from deskhand.knowledge.taught import LONGEST_PHRASING

_SMALL_TALK = ("greeting", "thanks", "goodbye")
_SHOPPING = ("product_search", "product_stock", "product_price")


@dataclass(frozen=True)
class Finding:
    candidate: Candidate
    question: str | None
    """None where the turn shows no gap."""
    kind: Kind
    cause: Cause
    settles: str | None
    """The run of an unclear question, which this turn has answered after all."""


def sift(candidate: Candidate, shop: Shop) -> Finding:
    unclear = candidate.follows
    if not (unclear and intent_chosen(candidate.question, unclear.doubt, shop)):
        unclear = None
    # "The second one" stands for the question that it cleared up.
    question = " ".join((unclear or candidate).question.split())[:LONGEST_PHRASING]
    is_answered = candidate.outcome == "answered" and candidate.intent != HUMAN
    return Finding(
        candidate,
        question if _fell_short(candidate) and _has_a_subject(question, shop) else None,
        _kind(candidate, question, shop),
        _cause(candidate),
        settles=unclear.run_id if unclear and is_answered else None,
    )


def _fell_short(turn: Candidate) -> bool:
    if turn.specialist in (ORDERS.name, PURCHASES.name):
        return False
    if turn.outcome == "clarifying" or turn.intent == HUMAN:
        return turn.outcome == "clarifying"
    is_down_voted = turn.source == "rating" and turn.intent not in _SMALL_TALK
    return turn.outcome == "unanswered" or (turn.outcome == "answered" and is_down_voted)


def _has_a_subject(question: str, shop: Shop) -> bool:
    words = shop.vocabulary.words(PLACEHOLDER.sub("", question))
    return any(word.matters and word.text[0].isalpha() for word in words)


def _kind(turn: Candidate, question: str, shop: Shop) -> Kind:
    if turn.outcome != "unanswered":
        return "question"
    if turn.specialist == GENERAL.name:
        return "off_topic"
    vocabulary = shop.vocabulary
    is_of_a_policy = vocabulary.terms(question) & (vocabulary.topics - vocabulary.labels)
    return "product" if turn.intent in _SHOPPING and not is_of_a_policy else "question"


def _cause(turn: Candidate) -> Cause:
    if turn.source == "rating":
        return "down_vote"
    return "unclear" if turn.outcome == "clarifying" else "unanswered"
