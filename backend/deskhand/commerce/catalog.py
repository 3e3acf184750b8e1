"""The products on sale."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TypeVar

from deskhand.commerce.pages import ProductPages
from deskhand.commerce.products import Product
from deskhand.kit.sentences import sentences

T = TypeVar("T")

Postings = Mapping[str, Sequence[str]]
"""The ids of the products that have each term. Sets would take five times the memory."""

_FEWEST_FOR_BOILERPLATE = 5
_DESCRIPTIONS_SAMPLED = 5000
_YEAR = re.compile(r"(?<=[a-z]-)20\d\d\b")


class Catalog:
    def __init__(self, products: Sequence[Product], earlier: "Catalog | None" = None) -> None:
        self.products = {product.id: product for product in products}
        self.pages = ProductPages(self.products)
        self.categories = Counter(p.category for p in products if p.category)
        skus = {v.sku.casefold(): p for p in products for v in p.variants if v.sku}
        skus |= {product.sku.casefold(): product for product in products if product.sku}
        self._by_code = skus | {product.id.casefold(): product for product in products}
        self._namesakes = defaultdict[str, list[str]](list)
        self._twins = defaultdict[tuple[str, str, str], list[Product]](list)
        for product in products:
            self._namesakes[product.name.casefold()].append(product.id)
            self._twins[_twin_key(product)].append(product)
        brands = Counter(product.brand for product in products)
        self._house_brand = next((b for b, n in brands.items() if 2 * n > len(products)), None)
        before = earlier.products if earlier else {}
        same = {p.id for p in products if p.id in before and _is_worded_alike(p, before[p.id])}
        self.is_reworded = not len(same) == len(products) == len(before)
        """More than prices, stock, codes and links differs from `earlier`."""
        shared = earlier._boilerplate if earlier else frozenset()
        self._boilerplate: frozenset[str] = _boilerplate(products) if self.is_reworded else shared
        self._as_before = same if self._boilerplate == shared else set()

    def read_each(self, read: Callable[[Product], T], earlier: Mapping[str, T]) -> dict[str, T]:
        """`earlier` is what the earlier catalogue gave. Only what is worded anew is read again."""
        return {
            key: earlier[key] if key in self._as_before else read(product)
            for key, product in self.products.items()
        }

    def postings(self, terms_of: Callable[[Product], Iterable[str]], earlier: Postings) -> Postings:
        """As `read_each`, but by term."""
        found, as_before = defaultdict[str, list[str]](list), self._as_before
        for term, keys in earlier.items():
            if kept := [key for key in keys if key in as_before]:
                found[term] = kept
        for key in self.products.keys() - as_before:
            for term in terms_of(self.products[key]):
                found[term].append(key)
        return dict(found)

    def by_code(self, code: str) -> Product | None:
        """The product with this id or SKU."""
        found = self.products.get(code) or self._by_code.get(code.strip().casefold())
        return found and self.products[found.id]

    def called(self, name: str) -> list[Product]:
        return [self.products[key] for key in self._namesakes.get(name.casefold(), ())]

    def correct(self, products: Sequence[Product]) -> None:
        """Only for a turn's own copy of the catalogue, which shares all else with the original."""
        if products:
            self.products = self.products | {product.id: product for product in products}

    def facts(self, product: Product) -> list[str]:
        """The sentences and list items that describe this product in particular."""
        stated = sentences(product.description)
        return [s for s in stated if s not in self._boilerplate and s != product.name]

    def everyday_words(self) -> frozenset[str]:
        """Those that descriptions write in lower case."""
        sample = list(self.products.values())[:: 1 + len(self.products) // _DESCRIPTIONS_SAMPLED]
        words = {word for p in sample for word in re.findall(r"\w+", p.description)}
        return frozenset(word for word in words if word.islower())

    def title(self, product: Product) -> str:
        """The name, with as much of brand and category as it takes to recognise the product."""
        name, brand = product.name.removeprefix("The "), product.brand
        twins = self._twins[_twin_key(product)]
        has_twins_only = len(self.called(product.name)) == len(twins)
        is_terse = len(name.split()) <= 2 and brand != self._house_brand
        is_unbranded = set(brand.casefold().split()).isdisjoint(name.casefold().split())
        if brand and is_unbranded and (is_terse or not has_twins_only):
            name = f"{brand} {name}"
        said = product.category.casefold().removesuffix("s") in name.casefold()
        category = "" if has_twins_only or said else product.category
        return " · ".join(filter(None, [name, category, _edition(product, twins)]))


def _is_worded_alike(one: Product, other: Product) -> bool:
    def wording(product: Product) -> tuple[object, ...]:
        labels = product.name, product.brand, product.category, product.tags
        return *labels, product.description, *([*v.options.items()] for v in product.variants)

    return one is other or wording(one) == wording(other)


def _edition(product: Product, twins: Sequence[Product]) -> str:
    """Shops list each year's model under one name, and leave the year in its handle."""
    years = {twin.id: "".join(_YEAR.findall(twin.id)[-1:]) for twin in twins}
    return years[product.id] if len(set(years.values())) > 1 else ""


def _twin_key(product: Product) -> tuple[str, str, str]:
    return product.brand, product.name.casefold(), product.category


def _boilerplate(products: Sequence[Product]) -> frozenset[str]:
    """Sentences pasted into most descriptions, across categories, say nothing of any product."""
    if len({product.category for product in products}) < 2:
        return frozenset()
    counts = Counter(s for product in products for s in set(sentences(product.description)))
    most = max(_FEWEST_FOR_BOILERPLATE, len(products) * 0.6)
    return frozenset(s for s, count in counts.items() if count >= most and len(s.split()) > 3)
