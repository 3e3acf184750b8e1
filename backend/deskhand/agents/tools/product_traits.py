"""Tells which products, and which of their variants, have a quality."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import pairwise, starmap

from deskhand.agents.tools.product_query import Quality
from deskhand.business.vocabulary import Measure, Vocabulary
from deskhand.commerce.catalog import Catalog, Postings
from deskhand.commerce.products import Product, Variant

_Ids = frozenset[str]


class ProductTraits:
    """Every product is read once, so that a search costs set operations and no more."""

    def __init__(
        self, catalog: Catalog, vocabulary: Vocabulary, earlier: "ProductTraits | None"
    ) -> None:
        self._catalog = catalog
        self._vocabulary = vocabulary
        saying, offering = (earlier._saying, earlier._offering) if earlier else ({}, {})
        self._saying: Postings = catalog.postings(self._stated, saying)
        self._offering: Postings = catalog.postings(self.offered, offering)
        self._with_numbers = self._offering_any(t for t in self._offering if t[0].isdigit())
        self._with_option_words = self._offering_any(vocabulary.option_words)
        self._on_sale = _Ids(p.id for p in catalog.products.values() if p.earlier_prices)

    def divide(self, among: _Ids, quality: Quality) -> tuple[_Ids, _Ids]:
        """The products that have it whatever the variant, and those where `variant_has` tells."""
        if quality.bound:
            having, varying = _Ids(), among
        elif quality.word.term == self._vocabulary.on_sale:
            having, varying = _Ids(), among & self._on_sale
        else:
            varying = among.intersection(self._offering.get(self._as_option(quality), ()))
            having = self._described_with(among, quality) - varying
        return (among - having - varying if quality.unwanted else having), varying

    def variant_has(self, product: Product, variant: Variant, quality: Quality) -> bool:
        if quality.bound:
            has = quality.bound.admits(self._figures_of(product, variant))
        elif quality.word.term == self._vocabulary.on_sale:
            has = variant.compare_at_price is not None
        else:
            has = self._as_option(quality) in self.option_terms(variant)
        return has != quality.unwanted

    def option_terms(self, variant: Variant) -> frozenset[str]:
        values = variant.options.values()
        return frozenset().union(*(_value_terms(self._vocabulary, value) for value in values))

    def offered(self, product: Product) -> frozenset[str]:
        """The option terms of all its variants."""
        return frozenset().union(*map(self.option_terms, product.variants))

    def _as_option(self, quality: Quality) -> str:
        [term] = self._vocabulary.option_terms([quality.word.term])
        return term

    def _described_with(self, among: _Ids, quality: Quality) -> _Ids:
        term = quality.word.term
        if quality.measures:
            counted = {quality.measures.term, *self._vocabulary.related(quality.measures.term)}
            saying = (self._saying.get(f"{term} {unit}", ()) for unit in counted)
            return _Ids().union(*map(among.intersection, saying))
        found = among.intersection(self._saying.get(term, ()))
        # Where colours and sizes are options, one that the description mentions is not on offer.
        if term in self._vocabulary.option_words:
            return found - self._with_option_words
        return found - self._with_numbers if term[0].isdigit() else found

    def _offering_any(self, terms: Iterable[str]) -> _Ids:
        return _Ids(key for term in terms for key in self._offering.get(term, ()))

    def _stated(self, product: Product) -> set[str]:
        """Its terms, and each number together with the term beside it."""
        stated: set[str] = set()
        for terms in map(self._vocabulary.terms_in_order, self._affirmed(product)):
            stated.update(terms, self._counts(terms))
        return stated

    def _affirmed(self, product: Product) -> Iterator[str]:
        """Without what it denies: "not waterproof" must not be found as waterproof."""
        handle = "" if product.id.isdigit() else product.id
        labels = [product.name, product.brand, product.category, handle, *product.tags]
        denial = self._vocabulary.cue("denial")
        return (denial.sub(";", text) for text in labels + self._catalog.facts(product) if text)

    def _counts(self, terms: Sequence[str]) -> Iterator[str]:
        """A unit belongs to the number before it: "6 people in 2 rooms" is not for 2 people."""
        for before, (left, right) in zip([" ", *terms], pairwise(terms), strict=False):
            if left[0].isdigit():
                yield f"{left} {right}"
            elif right[0].isdigit() and not (
                before[0].isdigit() and left in self._vocabulary.units
            ):
                yield f"{right} {left}"

    def _figures_of(self, product: Product, variant: Variant) -> list[Measure]:
        """A description may list every size, but a variant has only its own."""
        offered = self._figures(value for values in product.options.values() for value in values)
        shared = self._figures(self._affirmed(product)) - offered
        return sorted(shared | self._figures(variant.options.values()))

    def _figures(self, texts: Iterable[str]) -> frozenset[Measure]:
        return frozenset().union(*(_figures_in(self._vocabulary, text) for text in texts))


@lru_cache(maxsize=4096)
def _value_terms(vocabulary: Vocabulary, value: str) -> frozenset[str]:
    return vocabulary.option_terms(vocabulary.terms(value))


@lru_cache(maxsize=4096)
def _figures_in(vocabulary: Vocabulary, text: str) -> frozenset[Measure]:
    return frozenset(filter(None, starmap(vocabulary.measure, pairwise(vocabulary.words(text)))))
