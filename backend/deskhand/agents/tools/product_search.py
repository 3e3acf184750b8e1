"""Product search. The index ranks; what counts as a match, and every price, is the record's."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice

from deskhand.agents.reading.question import Filters
from deskhand.agents.tools.product_fit import Fit, best_fit
from deskhand.agents.tools.product_floor import Floor, Likeness
from deskhand.agents.tools.product_query import ProductQuery, Quality, parse_query
from deskhand.agents.tools.product_traits import ProductTraits
from deskhand.business.vocabulary import Vocabulary, Word
from deskhand.commerce.catalog import Catalog
from deskhand.commerce.mentions import Lexicon
from deskhand.commerce.products import Product, Variant
from deskhand.knowledge.search.index import Document, Engine, Hit, SearchIndex

_RANKED = 50
# Filters go by the records, after the ranking, so it must reach further.
_RANKED_BEFORE_FILTERS = 1000


@dataclass(frozen=True)
class Matches:
    products: Sequence[Product] = ()
    """Best first, each with only the variants that match."""
    label: str = ""
    """The kind or name that the query asked for. Empty if it only described something."""
    unmet: Sequence[Quality] = ()
    by_description: bool = False
    instead: Sequence[Product] = ()
    """Where the matches are wanting: what may be the very thing, under other words."""
    ranking: Sequence[Product] = ()
    """The best few: full matches, and then whatever else is close enough to be worth a look."""
    scores: dict[str, float] = field(default_factory=dict)

    @property
    def full(self) -> Sequence[Product]:
        return () if self.unmet else self.products


class ProductSearch:
    def __init__(
        self,
        catalog: Catalog,
        lexicon: Lexicon,
        vocabulary: Vocabulary,
        engine: Engine,
        earlier: "ProductSearch | None",
    ) -> None:
        """`earlier` is that of the catalogue's own earlier version."""
        traits, known = (earlier.traits, earlier.index.documents) if earlier else (None, {})
        self.traits: ProductTraits = ProductTraits(catalog, vocabulary, traits)
        self._catalog = catalog
        self._everything = frozenset(catalog.products)
        self._lexicon = lexicon
        self._vocabulary = vocabulary
        documents = catalog.read_each(self._document, known)
        self.index: SearchIndex = (
            earlier.index if earlier and documents == known else SearchIndex(engine, documents)
        )

    def search(self, text: str, filters: Filters, category: str | None, limit: int) -> Matches:
        """`limit` is the length of the ranking. The matches are always complete."""
        shelf = self._shelf(category) if category else None
        if product := self.coded(text):
            passing = filtered([product], filters) if shelf is None or product.id in shelf else []
            return Matches(passing, product.name, ranking=passing, scores={product.id: 1})
        depth = _RANKED if filters == Filters() else _RANKED_BEFORE_FILTERS
        hits = self.index.search(text, max(depth, limit), shelf)
        scores = {hit.key: hit.score for hit in hits}
        query = parse_query(text, self._vocabulary, self._lexicon)
        matches = self._matches(query, list(scores), shelf)
        matches = replace(matches, products=filtered(matches.products, filters), scores=scores)
        near = list(islice(self._near(text, hits, filters), limit))
        # Where the shop has the kind asked for, a product of another kind is no answer by meaning.
        good_enough = ("named",) if matches.label else ("named", "same")
        return replace(
            matches,
            label=matches.label or category or "",
            instead=[product for product, likeness in near if likeness in good_enough],
            ranking=_ranking(matches, [product for product, _ in near], limit),
        )

    def coded(self, text: str) -> Product | None:
        """The product with this id, or its variant with this SKU. A word is no code if it is also
        a kind of product: a shop with the handle `socks` may sell other socks."""
        code = text.strip("#?. ").casefold()
        product = self._catalog.by_code(text) or self._catalog.by_code(code)
        if product is None:
            return None
        others = (m.products - {product.id} for m in self._lexicon.find(code) if not m.named)
        if code.isalpha() and any(others):
            return None
        variants = [
            v for v in product.variants if v.sku.casefold() == code != product.id.casefold()
        ]
        return product.with_variants(variants or product.variants)

    def describes_any(self, word: Word) -> bool:
        return any(self.traits.divide(self._everything, Quality(word)))

    def _matches(
        self, query: ProductQuery, ranked: Sequence[str], shelf: frozenset[str] | None
    ) -> Matches:
        def fit(among: frozenset[str]) -> Fit:
            return best_fit(self._catalog.products, self.traits, among, query.qualities, ranked)

        among = query.subject.products if query.subject else shelf
        if among is not None:
            products, unmet = fit(among if shelf is None else among & shelf)
            return Matches(products, query.label, unmet)
        is_described = not self._only_about_sales(query)
        if is_described and query.wants_a_kind:
            return Matches()
        products, unmet = fit(self._candidates(query.qualities))
        return Matches() if unmet else Matches(products, by_description=is_described)

    def _candidates(self, qualities: Sequence[Quality]) -> frozenset[str]:
        """Those that may have them all."""
        among = self._everything
        for quality in sorted(qualities, key=lambda quality: quality.unwanted):
            having, varying = self.traits.divide(among, quality)
            among = having | varying
        return among

    def _near(
        self, text: str, hits: Sequence[Hit], filters: Filters
    ) -> Iterator[tuple[Product, Likeness]]:
        floor = Floor(text, self._vocabulary, self.index)
        for hit in hits:
            product = self._catalog.products[hit.key]
            if likeness := floor.judge(hit, _labels(product)):
                yield from ((passing, likeness) for passing in filtered([product], filters))

    def _only_about_sales(self, query: ProductQuery) -> bool:
        return all(quality.word.term == self._vocabulary.on_sale for quality in query.qualities)

    def _shelf(self, category: str) -> frozenset[str]:
        """The products of a category, however its name is inflected."""
        terms = self._vocabulary.terms(category)
        names = {name for name in self._catalog.categories if self._vocabulary.terms(name) == terms}
        if names:
            return frozenset(p.id for p in self._catalog.products.values() if p.category in names)
        return frozenset().union(*(mention.products for mention in self._lexicon.find(category)))

    def _document(self, product: Product) -> Document:
        prose = "\n".join(
            [" ".join([_labels(product), *product.tags]), *self._catalog.facts(product)]
        )
        options = [value for values in product.options.values() for value in values]
        return Document(words=" ".join([prose, *options]) if options else prose, prose=prose)


def _labels(product: Product) -> str:
    return " ".join(filter(None, [product.brand, product.name, product.category]))


def _ranking(matches: Matches, near: Sequence[Product], limit: int) -> list[Product]:
    ranking: dict[str, Product] = {}
    for product in [*matches.full[:limit], *near, *matches.products[:limit]]:
        ranking.setdefault(product.id, product)
    return list(ranking.values())[:limit]


def filtered(products: Iterable[Product], filters: Filters) -> list[Product]:
    """Those with a variant that passes, the ones that can be bought first."""
    passing = (
        products
        if filters == Filters()
        else (
            product.with_variants(variants)
            for product in products
            if (variants := [variant for variant in product.variants if _passes(variant, filters)])
            and not (filters.in_stock is False and product.in_stock)
        )
    )
    return sorted(passing, key=lambda product: product.in_stock is False)


def _passes(variant: Variant, filters: Filters) -> bool:
    if filters.in_stock is not None and variant.is_at_hand != filters.in_stock:
        return False
    if variant.price is None:
        return not filters.on_price
    return (filters.min_price is None or variant.price >= filters.min_price) and (
        filters.max_price is None or variant.price <= filters.max_price
    )
