"""Reads which size or colour a question asks about."""

from collections.abc import Sequence
from dataclasses import dataclass

from deskhand.agents.extractive.desk import Desk
from deskhand.agents.reading.question import Question
from deskhand.business.vocabulary import Word
from deskhand.commerce.products import Product, Variant


@dataclass(frozen=True)
class VariantChoice:
    words: Sequence[Word]
    """Empty if the question asks about the product as a whole."""
    variants: Sequence[Variant]
    values: Sequence[str]
    """The option values that the words picked, as the record spells them."""


def choose_variants(desk: Desk, question: Question, product: Product) -> VariantChoice:
    vocabulary, traits = desk.shop.vocabulary, desk.shop.products.traits
    offered = frozenset().union(*map(traits.option_terms, product.variants))
    words = [
        word
        for word in question.words
        if word.matters
        and not any(m.covers(word) and product.id in m.products for m in question.mentions)
        and _is_option(desk, question, word, offered)
    ]
    asked = vocabulary.option_terms(word.term for word in words)
    variants = [variant for variant in product.variants if asked <= traits.option_terms(variant)]
    values = dict.fromkeys(
        value
        for variant in variants
        for value in variant.options.values()
        if not asked.isdisjoint(vocabulary.option_terms(vocabulary.terms(value)))
    )
    return VariantChoice(words, variants, list(values))


def describe_variants(variants: Sequence[Variant], product: Product) -> list[str]:
    """Each by the options that tell the product's variants apart."""
    varying = [name for name, values in product.options.items() if len(values) > 1]
    names = varying or list(product.options)
    labels = (" / ".join(v.options[name] for name in names if name in v.options) for v in variants)
    return list(dict.fromkeys(filter(None, labels)))


def _is_option(desk: Desk, question: Question, word: Word, offered: frozenset[str]) -> bool:
    vocabulary = desk.shop.vocabulary
    introduced = vocabulary.cue("option_lead").search(question.text[: word.start])
    terms = vocabulary.option_terms([word.term])
    if word.term[0].isdigit():
        # "Can I get 2 of them?" is a quantity.
        return bool(offered) and bool(introduced or (terms <= offered and len(word.term) > 1))
    return terms <= offered or bool(offered and introduced and terms <= vocabulary.option_words)
