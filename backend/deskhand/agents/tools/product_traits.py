"""Tells whether a product has a quality."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise, starmap

from deskhand.agents.tools.product_query import Quality
from deskhand.business.vocabulary import Measure, Vocabulary, Word
from deskhand.commerce.catalog import Catalog
from deskhand.commerce.products import Product, Variant


@dataclass(frozen=True)
class _Traits:
    terms: frozenset[str]
    neighbours: frozenset[tuple[str, str]]
    option_terms: frozenset[str]
    figures: frozenset[Measure]
    """Those that hold for every variant."""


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
        if quality.bound:
            own = self._figures(map(self._vocabulary.words, variant.options.values()))
            return quality.bound.admits(sorted(own | traits.figures))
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
        texts = labels + self._catalog.facts(product)
        stated = [self._vocabulary.words(denial.sub(";", text)) for text in texts]
        lines = [[word.term for word in words if not word.stop] for words in stated]
        values = (value for values in product.options.values() for value in values)
        return _Traits(
            terms=frozenset(term for line in lines for term in line),
            neighbours=frozenset(pair for line in lines for pair in self._neighbours(line)),
            option_terms=self.offered(product),
            figures=self._figures(stated) - self._figures(map(self._vocabulary.words, values)),
        )

    def _neighbours(self, terms: Sequence[str]) -> Iterator[tuple[str, str]]:
        """A unit belongs to the number before it: "6 people in 2 rooms" is not for 2 people."""
        for before, (left, right) in zip([" ", *terms], pairwise(terms), strict=False):
            if not (before[0].isdigit() and left in self._vocabulary.units):
                yield left, right

    def _figures(self, lines: Iterable[Sequence[Word]]) -> frozenset[Measure]:
        pairs = (pair for words in lines for pair in pairwise(words))
        return frozenset(filter(None, starmap(self._vocabulary.measure, pairs)))

    def _read_value(self, value: str) -> frozenset[str]:
        return self._vocabulary.option_terms(self._vocabulary.terms(value))
