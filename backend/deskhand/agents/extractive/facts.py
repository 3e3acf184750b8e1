"""Words what a product's record says about the detail asked for."""

from collections.abc import Sequence

from deskhand.agents.extractive.desk import Desk
from deskhand.agents.extractive.selection import select
from deskhand.agents.extractive.variants import option_text
from deskhand.business.vocabulary import Word
from deskhand.commerce.products import Product
from deskhand.kit.markdown import escape
from deskhand.kit.sentences import in_a_row, shorten

_OPENING_LENGTH = 220
_LONGEST_FACT = 400
_CLOSE_IN_MEANING = 0.4


def fact_about(desk: Desk, product: Product, question: str, asked: Sequence[Word]) -> str | None:
    """None if the record does not say."""
    if listed := _listed_fact(desk, product, asked):
        return listed
    sentences = _sentences_about(desk, product, question, asked)
    return desk.say_of(product, "product.fact", facts=_quoted(sentences)) if sentences else None


def _sentences_about(
    desk: Desk, product: Product, question: str, asked: Sequence[Word]
) -> list[str]:
    facts = desk.shop.catalog.facts(product)
    selection = select(desk.shop, question, asked, facts)
    # A number of hours does not say how long a battery lasts, if no battery is mentioned.
    vocabulary = desk.shop.vocabulary
    answered = [word for word in asked if word not in selection.unanswered]
    is_a_figure = not selection.unanswered and any(w.term in vocabulary.figures for w in asked)
    if all(word.term in vocabulary.aspects for word in answered) and not is_a_figure:
        return []
    enough = len(answered) >= len(selection.unanswered) or selection.closeness >= _CLOSE_IN_MEANING
    return selection.sentences if enough else []


def opening(desk: Desk, product: Product) -> str:
    """The start of the description: a sentence or two, or a few list items."""
    chosen: list[str] = []
    for fact in desk.shop.catalog.facts(product):
        if chosen and sum(map(len, chosen)) + len(fact) > _OPENING_LENGTH:
            break
        chosen.append(fact)
    return _quoted(chosen)


def _listed_fact(desk: Desk, product: Product, asked: Sequence[Word]) -> str | None:
    vocabulary = desk.shop.vocabulary
    terms = {word.term for word in asked}
    if product.brand and vocabulary.brand in terms:
        return desk.say_of(product, "product.brand", brand=escape(product.brand))
    terms |= {other.term for term in terms for other in vocabulary.stand_ins(term)}
    sentences = [
        desk.say_of(product, "product.comes_in", values=option_text(desk, name, values))
        for name, values in product.options.items()
        if terms & vocabulary.terms(name)
    ]
    return " ".join(sentences) or None


def _quoted(facts: Sequence[str]) -> str:
    return escape(in_a_row(shorten(fact, _LONGEST_FACT) for fact in facts))
