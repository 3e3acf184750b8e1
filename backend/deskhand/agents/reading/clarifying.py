"""Asks which of two readings a shopper means, and understands the reply."""

import re
import tomllib
from collections.abc import Sequence
from functools import cache
from importlib.resources import files

from deskhand.agents.reading.question import Question
from deskhand.agents.routing.router import Route
from deskhand.agents.shop import Shop
from deskhand.agents.specialists import (
    GENERAL,
    HELP,
    HUMAN,
    OFF_TOPIC,
    ORDERS,
    PRODUCTS,
    PURCHASES,
)
from deskhand.agents.web.search import SEARCH_WEB
from deskhand.business.vocabulary import Word
from deskhand.conversations.memory import Doubt

_PLAUSIBLE = 0.2


def doubt_about(question: Question, shop: Shop) -> Doubt | None:
    """None where the route is sure enough, or asking would settle nothing."""
    routes = [route for route in question.route.readings if _is_worth_offering(route, shop)]
    likeliest = {route.specialist for route in routes[:2]}
    # For a named product, its description and the articles are both tried anyway.
    is_moot = question.named and likeliest == {PRODUCTS.name, HELP.name}
    if question.route.is_confident or is_moot or len(routes) < 2:
        return None
    return Doubt(question=question.text, intents=[route.intent for route in routes])


def _is_worth_offering(route: Route, shop: Shop) -> bool:
    """Not small talk, nor something that the business has none of."""
    if route.specialist == GENERAL.name:
        return route.intent == HUMAN
    if route.specialist == PURCHASES.name:
        return route.confidence >= _PLAUSIBLE
    held = {PRODUCTS.name: len(shop.catalog.products), ORDERS.name: shop.orders.has_any}
    return held.get(route.specialist) != 0


def clarifying_question(doubt: Doubt, shop: Shop) -> str:
    first, second = (_topic(intent, shop) for intent in doubt.intents[:2])
    return shop.wording.say("clarify.ask", first=first, second=second)


def intent_chosen(reply: str, doubt: Doubt, shop: Shop) -> str | None:
    """None if the reply says more than which reading is meant, and so is a question itself."""
    vocabulary = shop.vocabulary
    topics = {intent: vocabulary.terms(_topic(intent, shop)) for intent in doubt.intents}
    offered = (word for intent in topics for word in vocabulary.words(_topic(intent, shop)))
    terms, forms = {word.term for word in offered}, frozenset().union(*_replies().values())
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
    shared = {intent: sum(w.term in terms for w in words) for intent, terms in topics.items()}
    named = sorted(filter(shared.get, shared), key=lambda intent: -shared[intent])
    placed = [first] * _has(words, "first") + [second] * _has(words, "second")
    picked = next(iter(named + placed), None)
    if picked and _has(words, "not"):
        return second if picked == first else first
    return picked


def _topic(intent: str, shop: Shop) -> str:
    specialist = shop.team.for_intent(intent)
    if specialist.topic or not specialist.is_built_in:
        return shop.wording.say("clarify.own", topic=specialist.label)
    if specialist.tool_intents.get(intent) == SEARCH_WEB:
        return shop.wording.say("web.topic")
    return shop.wording.say(f"clarify.{intent if intent == HUMAN else specialist.name}")


def _has(words: Sequence[Word], kind: str) -> bool:
    return any(word.folded in _replies()[kind] for word in words)


@cache
def _replies() -> dict[str, frozenset[str]]:
    source = (files("deskhand.agents.reading") / "replies.toml").read_text("utf-8")
    return {kind: frozenset(words.split()) for kind, words in tomllib.loads(source).items()}
