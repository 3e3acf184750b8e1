"""Reads which size or colour a question asks about."""

from collections.abc import Sequence
from dataclasses import dataclass

from deskhand.agents.extractive.desk import Desk
from deskhand.agents.reading.leads import follows
from deskhand.agents.reading.question import Question
from deskhand.business.vocabulary import Word
from deskhand.commerce.products import Product, Variant
from deskhand.kit.markdown import escape

_TERSE = 3


@dataclass(frozen=True)
class VariantChoice:
    words: Sequence[Word]
    """Empty if the question asks about the product as a whole."""
    variants: Sequence[Variant]
    values: Sequence[str]
    """The option values that the words picked, ready to be said."""


def choose_variants(desk: Desk, question: Question, product: Product) -> VariantChoice:
    vocabulary, traits = desk.shop.vocabulary, desk.shop.products.traits
    offered = traits.offered(product)
    own = vocabulary.terms(product.name)
    words = [
        word
        for word in question.words
        if word.matters
        and not any(m.covers(word) and product.id in m.products for m in question.mentions)
        and _is_option(desk, question, word, offered)
        and (vocabulary.option_terms([word.term]) <= offered or word.term not in own)
    ]
    asked = vocabulary.option_terms(word.term for word in words) or _meant(desk, question, product)
    variants = [variant for variant in product.variants if asked <= traits.option_terms(variant)]
    quoted = {question.text[m.start : m.end].casefold() for m in question.named}
    if by_sku := [v for v in variants if v.sku.casefold() in quoted - {product.id.casefold()}]:
        values = [option_text(desk, name, [value]) for name, value in by_sku[0].options.items()]
        return VariantChoice(words, by_sku[:1], values)
    picked = {
        name: [v for v in values if asked & vocabulary.option_terms(vocabulary.terms(v))]
        for name, values in (product.with_variants(variants).options if variants else {}).items()
    }
    return VariantChoice(words, variants, [option_text(desk, n, v) for n, v in picked.items() if v])


def remember_variant(desk: Desk, question: Question, product: Product) -> None:
    choice = choose_variants(desk, question, product)
    if choice.words or not question.pointer:
        terms = desk.shop.vocabulary.option_terms(word.term for word in choice.words)
        desk.focus.variant = sorted(terms) if choice.variants else []


def _meant(desk: Desk, question: Question, product: Product) -> frozenset[str]:
    """After "what about XL?", "how much is that?" is about the XL."""
    is_about_it = question.pointer and not question.mentions and desk.focus.product == product.id
    asks_which = any(word.term in desk.shop.vocabulary.option_names for word in question.words)
    return frozenset(desk.focus.variant if is_about_it and not asks_which else ())


def option_text(desk: Desk, name: str, values: Sequence[str]) -> str:
    """A value such as "9" or "M" needs its option's name to be understood."""
    listed = desk.series(values)
    terse = all(len(value) <= _TERSE or not any(map(str.isalpha, value)) for value in values)
    is_color = not desk.shop.vocabulary.option_words.isdisjoint(map(str.casefold, values))
    named = desk.say(
        "product.option", name=escape(desk.shop.wording.option_name(name)), values=listed
    )
    return named if terse and not is_color else listed


def describe_variants(variants: Sequence[Variant], product: Product) -> list[str]:
    """Each by the options that tell the product's variants apart."""
    varying = [name for name, values in product.options.items() if len(values) > 1]
    names = varying or list(product.options)
    labels = (" / ".join(v.options[name] for name in names if name in v.options) for v in variants)
    return list(dict.fromkeys(filter(None, labels)))


def _is_option(desk: Desk, question: Question, word: Word, offered: frozenset[str]) -> bool:
    vocabulary = desk.shop.vocabulary
    introduced = follows(vocabulary.cue("option_lead"), question.text, word.start)
    terms = vocabulary.option_terms([word.term])
    if word.term[0].isdigit():
        has_unit = any(w.term in offered for w in question.words if 0 <= w.start - word.end <= 1)
        # "Can I get 2 of them?" is a quantity.
        return introduced or (terms <= offered and (len(word.term) > 1 or has_unit))
    return terms <= offered or (introduced and terms <= vocabulary.option_words)
