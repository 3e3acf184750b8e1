"""Asks which of two readings a shopper means, and understands the reply."""

import re
import tomllib
from collections.abc import Sequence
from functools import cache
from importlib.resources import files

from deskhand.agents.reading.question import Question
from deskhand.agents.shop import Shop
from deskhand.agents.specialists import GENERAL, HUMAN, OFF_TOPIC, specialist_for
from deskhand.business.vocabulary import Word
from deskhand.conversations.memory import Doubt


def doubt_about(question: Question) -> Doubt:
    """Small talk is not worth offering."""
    intents = [
        route.intent
        for route in question.route.readings
        if route.specialist != GENERAL.name or route.intent == HUMAN
    ]
    return Doubt(question=question.text, intents=intents)


def clarifying_question(doubt: Doubt, shop: Shop) -> str:
    first, second = (_topic(intent, shop) for intent in doubt.intents[:2])
    return shop.wording.say("clarify.ask", first=first, second=second)


def intent_chosen(reply: str, doubt: Doubt, shop: Shop) -> str | None:
    """None if the reply says more than which reading is meant, and so is a question itself."""
    vocabulary = shop.vocabulary
    topics = {intent: vocabulary.terms(_topic(intent, shop)) for intent in doubt.intents}
    terms, forms = frozenset().union(*topics.values()), frozenset().union(*_replies().values())
    words = vocabulary.words(reply)
    if any(word.term not in terms and word.folded not in forms for word in words):
        return None
    clauses = [vocabulary.words(clause) for clause in re.split("[,.;]", reply)]
    if picked := next(filter(None, (_picked(clause, topics) for clause in clauses)), None):
        return picked
    if _has(words, "no") or _has(words, "not"):
        return OFF_TOPIC
    return doubt.intents[0] if _has(words, "yes") else None


def _picked(words: Sequence[Word], topics: dict[str, frozenset[str]]) -> str | None:
    first, second, *_ = topics
    named = [intent for intent, terms in topics.items() if any(w.term in terms for w in words)]
    placed = [first] * _has(words, "first") + [second] * _has(words, "second")
    picked = next(iter(named + placed), None)
    if picked and _has(words, "not"):
        return second if picked == first else first
    return picked


def _topic(intent: str, shop: Shop) -> str:
    return shop.wording.say(f"clarify.{intent if intent == HUMAN else specialist_for(intent).name}")


def _has(words: Sequence[Word], kind: str) -> bool:
    return any(word.folded in _replies()[kind] for word in words)


@cache
def _replies() -> dict[str, frozenset[str]]:
    source = (files("deskhand.agents.reading") / "replies.toml").read_text("utf-8")
    return {kind: frozenset(words.split()) for kind, words in tomllib.loads(source).items()}
