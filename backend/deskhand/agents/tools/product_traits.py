"""Tells whether a product has a quality."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

from deskhand.agents.tools.product_query import Quality
from deskhand.business.vocabulary import Vocabulary
from deskhand.commerce.catalog import Catalog
from deskhand.commerce.products import Product, Variant


@dataclass(frozen=True)
class _Traits:
    terms: frozenset[str]
    neighbours: frozenset[tuple[str, str]]
    option_terms: frozenset[str]


class ProductTraits:
    def __init__(self, catalog: Catalog, vocabulary: Vocabulary) -> None:
        self._catalog = catalog
        self._vocabulary = vocabulary
        self._traits = lru_cache(maxsize=4096)(self._read)
        self._value_terms = lru_cache(maxsize=4096)(self._read_value)

    def variant_has(self, product_id: str, variant: Variant, quality: Quality) -> bool:
        if quality.word.term == self._vocabulary.on_sale:
            return (variant.compare_at_price is not None) != quality.unwanted
        return self._has(self._traits(product_id), variant, quality) != quality.unwanted

    def option_terms(self, variant: Variant) -> frozenset[str]:
        return frozenset().union(*map(self._value_terms, variant.options.values()))

    def offered(self, product: Product) -> frozenset[str]:
        """The option terms of all its variants."""
        return frozenset().union(*map(self.option_terms, product.variants))

    def _has(self, traits: _Traits, variant: Variant, quality: Quality) -> bool:
        term = quality.word.term
        as_option = self._vocabulary.option_terms([term])
        if as_option <= traits.option_terms:
            return as_option <= self.option_terms(variant)
        if quality.measures:
            counted = {quality.measures.term, *self._vocabulary.related(quality.measures.term)}
            return any({(term, c), (c, term)} & traits.neighbours for c in counted)
        # Where colours and sizes are options, one that the description mentions is not on offer.
        is_option = term in self._vocabulary.option_words or term[0].isdigit()
        return term in traits.terms and not (is_option and traits.option_terms)

    def _read(self, product_id: str) -> _Traits:
        product = self._catalog.products[product_id]
        # "Not waterproof" must not be found by a search for waterproof things.
        denial = self._vocabulary.cue("denial")
        labels = [product.name, product.brand, product.category, product.id, *product.tags]
        lines = [
            [word.term for word in self._vocabulary.words(denial.sub(";", text)) if not word.stop]
            for text in labels + self._catalog.facts(product)
        ]
        return _Traits(
            terms=frozenset(term for line in lines for term in line),
            neighbours=frozenset(pair for line in lines for pair in pairwise(line)),
            option_terms=self.offered(product),
        )

    def _read_value(self, value: str) -> frozenset[str]:
        return self._vocabulary.option_terms(self._vocabulary.terms(value))
