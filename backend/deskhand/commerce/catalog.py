"""The products on sale."""

from collections import Counter
from collections.abc import Sequence

from deskhand.commerce.products import Product
from deskhand.kit.sentences import sentences

_FEWEST_FOR_BOILERPLATE = 5


class Catalog:
    def __init__(self, products: Sequence[Product]) -> None:
        self.products = {product.id: product for product in products}
        self.categories = Counter(p.category for p in products if p.category)
        skus = {v.sku.casefold(): p for p in products for v in p.variants if v.sku}
        self._by_code = skus | {product.id.casefold(): product for product in products}
        self._namesakes = Counter(product.name.casefold() for product in products)
        self._twins = Counter((p.brand, p.name.casefold(), p.category) for p in products)
        self._boilerplate = _boilerplate(products)

    def by_code(self, code: str) -> Product | None:
        """The product with this id or SKU."""
        return self.products.get(code) or self._by_code.get(code.strip().casefold())

    def facts(self, product: Product) -> list[str]:
        """The sentences and list items that describe this product in particular."""
        return [s for s in sentences(product.description) if s not in self._boilerplate]

    def title(self, product: Product) -> str:
        """The name, with as much of brand and category as it takes to recognise the product."""
        name = product.name
        namesakes = self._namesakes[name.casefold()]
        unbranded = product.brand and product.brand.casefold() not in name.casefold()
        title = f"{product.brand} {name}" if unbranded and len(name.split()) <= 2 else name
        if namesakes == self._twins[product.brand, name.casefold(), product.category]:
            return title
        title = f"{product.brand} {name}" if unbranded else name
        said = product.category.casefold().removesuffix("s") in name.casefold()
        return title if said else f"{title} ({product.category})"


def _boilerplate(products: Sequence[Product]) -> frozenset[str]:
    """Sentences pasted into most descriptions, across categories, say nothing of any product."""
    if len({product.category for product in products}) < 2:
        return frozenset()
    counts = Counter(s for product in products for s in set(sentences(product.description)))
    most = max(_FEWEST_FOR_BOILERPLATE, len(products) * 0.6)
    return frozenset(s for s, count in counts.items() if count >= most and len(s.split()) > 3)
