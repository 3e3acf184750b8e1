"""The router sees one question alone. This corrects its route by what came before."""

from dataclasses import replace

from deskhand.agents.reading.question import Question
from deskhand.agents.routing.router import Route
from deskhand.agents.shop import Shop
from deskhand.agents.specialists import HELP, ORDERS, PRODUCTS, SPECIALIST_OF
from deskhand.conversations.memory import Focus

_ABOUT_ONE_PRODUCT = ("product_price", "product_stock", "product_fact", "product_overview")


def in_context(question: Question, focus: Focus, shop: Shop) -> Question:
    intent, last = question.route.intent, SPECIALIST_OF.get(focus.intent or "")
    on_products = last == PRODUCTS.name
    if (
        on_products
        and intent not in _ABOUT_ONE_PRODUCT
        and _asks_of_variants(question, focus, shop)
    ):
        return _rerouted(question, "product_fact", follows_up=False)
    is_fragment = on_products and shop.vocabulary.cue("fragment").fullmatch(question.text)
    if intent == "follow_up" or (is_fragment and question.route.specialist == PRODUCTS.name):
        return _rerouted(question, _asked_again(question, focus.intent), follows_up=True)
    if intent in _ABOUT_ONE_PRODUCT and _has_no_subject(question, shop):
        if last == ORDERS.name:
            return _rerouted(question, "order_status", follows_up=True)
        if last == HELP.name and not (focus.product or focus.listed):
            return _rerouted(question, "help", follows_up=True)
    return question


def _rerouted(question: Question, intent: str, *, follows_up: bool) -> Question:
    route = Route(SPECIALIST_OF[intent], intent, question.route.confidence)
    return replace(question, route=route, follows_up=follows_up)


def _asked_again(question: Question, last_intent: str | None) -> str:
    """Reads "what about the boots?" as the last question, about something else."""
    narrows = question.filters.on_price or (question.pointer and question.pointer.several)
    repeatable = (*_ABOUT_ONE_PRODUCT, "brands", "help")
    return last_intent if last_intent in repeatable and not narrows else "product_search"


def _asks_of_variants(question: Question, focus: Focus, shop: Shop) -> bool:
    """Whether it speaks only of sizes and colours, with one product under discussion."""
    product, vocabulary = shop.catalog.products.get(focus.product or ""), shop.vocabulary
    if not (product and question.core) or question.mentions or question.codes or question.extreme:
        return False
    if question.filters.on_price or vocabulary.cue("whole_shop").search(question.text):
        return False
    known = (
        vocabulary.option_words | vocabulary.option_names | shop.products.traits.offered(product)
    )
    return vocabulary.option_terms(w.term for w in question.core if w.text[0].isalpha()) <= known


def _has_no_subject(question: Question, shop: Shop) -> bool:
    if question.mentions or question.codes:
        return False
    only_aspects = all(word.term in shop.vocabulary.aspects for word in question.core)
    return question.pointer is not None or only_aspects
