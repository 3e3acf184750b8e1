"""Reads which variant is wanted in place of the one that was bought."""

from deskhand.actions.goods import Goods, variant_label
from deskhand.business.vocabulary import Vocabulary
from deskhand.commerce.products import Variant


def replacement_named(text: str, goods: Goods, vocabulary: Vocabulary) -> Variant | None:
    """By SKU or by option values. What is not mentioned stays as it was."""
    variants, name = goods.product.variants, text.strip().casefold()
    for names in ([v.sku for v in variants], [variant_label(v) for v in variants]):
        bearers = [v for v, own in zip(variants, names, strict=True) if own.casefold() == name]
        if name and len(bearers) == 1:
            return bearers[0]
    asked = _options_asked(option_terms(text, vocabulary), goods, vocabulary)
    kept = goods.bought.options if goods.bought else {}
    fitting = [v for v in variants if asked and v.options.items() >= asked.items()]
    closest = [v for v in fitting if v.options == kept | asked] or fitting
    return closest[0] if len(closest) == 1 else None


def option_terms(text: str, vocabulary: Vocabulary) -> frozenset[str]:
    return vocabulary.option_terms(word.term for word in vocabulary.words(text))


def _options_asked(said: frozenset[str], goods: Goods, vocabulary: Vocabulary) -> dict[str, str]:
    """Empty where the words are unclear, or ask for a size or colour that there is not."""
    asked: dict[str, str] = {}
    unexplained = said & vocabulary.option_words
    for name, values in goods.product.options.items():
        terms = {value: option_terms(value, vocabulary) for value in values}
        named = [value for value in values if terms[value] and terms[value] <= said]
        unexplained = unexplained.difference(*(terms[value] for value in named))
        if named[1:] and goods.bought:
            # As in "the medium for a large".
            named = [value for value in named if value != goods.bought.options.get(name)]
        named = [value for value in named if not any(terms[value] < terms[o] for o in named)]
        if named[1:]:
            return {}
        if named:
            asked[name] = named[0]
    return {} if unexplained else asked
