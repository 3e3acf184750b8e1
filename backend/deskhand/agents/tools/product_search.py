"""Product search. The index ranks; what counts as a match, and every price, is the record's."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from deskhand.agents.reading.question import Filters
from deskhand.agents.tools.product_query import ProductQuery, Quality, parse_query
from deskhand.agents.tools.product_traits import ProductTraits
from deskhand.business.vocabulary import Vocabulary
from deskhand.commerce.catalog import Catalog
from deskhand.commerce.mentions import Lexicon
from deskhand.commerce.products import Product, Variant
from deskhand.knowledge.embedder import Embedder
from deskhand.knowledge.index import SearchIndex

_RANKED = 200
# With no kind of product to go by, a match that lacks some words must be this close in meaning.
_CLOSE_IN_MEANING = 0.4


@dataclass(frozen=True)
class Matches:
    products: Sequence[Product] = ()
    """Best first, each with only the variants that match."""
    label: str = ""
    """The kind or name that the query asked for. Empty if it only described something."""
    unmet: Sequence[Quality] = ()
    scores: dict[str, float] = field(default_factory=dict)
    by_description: bool = False


class ProductSearch:
    def __init__(
        self,
        catalog: Catalog,
        lexicon: Lexicon,
        vocabulary: Vocabulary,
        index_folder: Path,
        embedder: Embedder,
        language: str,
    ) -> None:
        self.traits = ProductTraits(catalog, vocabulary)
        self._catalog = catalog
        self._lexicon = lexicon
        self._vocabulary = vocabulary
        texts = {key: self._indexed_text(product) for key, product in catalog.products.items()}
        self._index = SearchIndex(index_folder, embedder, language, texts)

    def search(self, text: str, filters: Filters, category: str | None = None) -> Matches:
        if product := self._catalog.by_code(text):
            return Matches(_filtered([product], filters), product.name, scores={product.id: 1})
        query = parse_query(text, self._vocabulary, self._lexicon)
        among = query.subject.products if query.subject else None
        if category:
            shelf = self._shelf(category)
            among = shelf if among is None else among & shelf
        if among is None and query.qualities and not self._only_about_sales(query):
            return Matches() if query.wants_a_kind else self._by_description(text, query, filters)
        hits = self._index.search(text, _RANKED, among) if among and text else []
        scores = {hit.key: hit.score for hit in hits}
        keys = self._catalog.products if among is None else sorted(among)
        candidates = sorted(keys, key=lambda key: -scores.get(key, 0))
        products, unmet = self._best_fitting(candidates, query.qualities)
        if unmet and among is None:
            return Matches()
        return Matches(_filtered(products, filters), query.label or category or "", unmet, scores)

    def close(self) -> None:
        self._index.close()

    def _by_description(self, text: str, query: ProductQuery, filters: Filters) -> Matches:
        hits = self._index.search(text, _RANKED)
        products, unmet = self._best_fitting([hit.key for hit in hits], query.qualities)
        if unmet:
            enough = 2 * len(unmet) <= len(query.qualities)
            close = {hit.key for hit in hits if hit.meaning >= _CLOSE_IN_MEANING}
            products = [product for product in products if enough and product.id in close]
        scores = {hit.key: hit.score for hit in hits}
        return Matches(_filtered(products, filters), "", unmet, scores, by_description=True)

    def _best_fitting(
        self, candidates: Iterable[str], qualities: Sequence[Quality]
    ) -> tuple[list[Product], Sequence[Quality]]:
        """The products that lack the fewest qualities, and what they lack."""
        products = [self._catalog.products[key] for key in candidates]
        if not qualities:
            return products, ()
        by_lack: dict[tuple[Quality, ...], dict[str, list[Variant]]] = {}
        for product in products:
            for variant in product.variants:
                lacks = (
                    q for q in qualities if not self.traits.variant_has(product.id, variant, q)
                )
                by_lack.setdefault(tuple(lacks), {}).setdefault(product.id, []).append(variant)
        unmet = min(by_lack, key=len, default=tuple(qualities))
        fitting = by_lack.get(unmet, {})
        return [p.with_variants(fitting[p.id]) for p in products if p.id in fitting], unmet

    def _only_about_sales(self, query: ProductQuery) -> bool:
        return all(quality.word.term == self._vocabulary.on_sale for quality in query.qualities)

    def _shelf(self, category: str) -> frozenset[str]:
        """The products of a category, however its name is inflected."""
        terms = self._vocabulary.terms(category)
        names = {name for name in self._catalog.categories if self._vocabulary.terms(name) == terms}
        if names:
            return frozenset(p.id for p in self._catalog.products.values() if p.category in names)
        return frozenset().union(*(mention.products for mention in self._lexicon.find(category)))

    def _indexed_text(self, product: Product) -> str:
        labels = [product.brand, product.name, product.category, *product.tags]
        return "\n".join([" ".join(filter(None, labels)), *self._catalog.facts(product)])


def _filtered(products: Iterable[Product], filters: Filters) -> list[Product]:
    """Those with a variant that passes, the ones that can be bought first."""
    passing = (
        product.with_variants(variants)
        for product in products
        if (variants := [variant for variant in product.variants if _passes(variant, filters)])
        and not (filters.in_stock is False and product.in_stock)
    )
    return sorted(passing, key=lambda product: product.in_stock is False)


def _passes(variant: Variant, filters: Filters) -> bool:
    if filters.in_stock is not None and (variant.in_stock is not False) != filters.in_stock:
        return False
    if variant.price is None:
        return not filters.on_price
    return (filters.min_price is None or variant.price >= filters.min_price) and (
        filters.max_price is None or variant.price <= filters.max_price
    )
