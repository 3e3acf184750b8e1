"""Products as they were understood."""

from collections.abc import Sequence
from weakref import WeakKeyDictionary

from deskhand.business.grammar import fold
from deskhand.business.wording import Wording
from deskhand.commerce.products import Delay, Product, Variant
from deskhand.kit.camel import CamelModel
from deskhand.kit.paging import Paged, page_of
from deskhand.kit.sentences import shorten
from deskhand.library.holdings import Holdings

_VARIANTS_SHOWN = 100
_LONGEST_DESCRIPTION = 3000

_searched: WeakKeyDictionary[Holdings[Product], list[str]] = WeakKeyDictionary()


class Offer(CamelModel):
    price: str | None
    in_stock: bool | None
    delay: Delay | None
    quantity: int | None


class VariantView(Offer):
    sku: str
    options: dict[str, str]


class ProductView(Offer):
    id: str
    name: str
    category: str
    brand: str
    description: str
    tags: list[str]
    url: str | None
    file: str
    variants: list[VariantView]
    variant_count: int


def list_products(
    held: Holdings[Product], wording: Wording, query: str, page: int
) -> Paged[ProductView]:
    products = held.imported.records

    def view(place: int) -> ProductView:
        return product_view(products[place], held.origins[products[place].id].label, wording)

    places: Sequence[int] = range(len(products))
    for word in set(fold(query).split()):
        texts = _searched_texts(held)
        places = [place for place in places if word in texts[place]]
    return page_of(places, page, view)


def _searched_texts(held: Holdings[Product]) -> list[str]:
    if held not in _searched:
        _searched[held] = [fold(_names(p, held.origins[p.id].label)) for p in held.imported.records]
    return _searched[held]


def product_view(product: Product, file: str, wording: Wording) -> ProductView:
    return ProductView(
        id=product.id,
        name=product.name,
        category=product.category,
        brand=product.brand,
        description=shorten(product.description, _LONGEST_DESCRIPTION),
        tags=list(product.tags),
        url=product.url,
        file=file,
        price=wording.price_range(product.prices),
        in_stock=product.in_stock,
        delay=product.delay,
        quantity=product.quantity,
        variants=[_variant_view(each, wording) for each in product.variants[:_VARIANTS_SHOWN]],
        variant_count=len(product.variants),
    )


def _variant_view(variant: Variant, wording: Wording) -> VariantView:
    return VariantView(
        sku=variant.sku,
        options=variant.options,
        price=None if variant.price is None else wording.money(variant.price),
        in_stock=variant.in_stock,
        delay=variant.delay,
        quantity=variant.quantity,
    )


def _names(product: Product, file: str) -> str:
    skus = (variant.sku for variant in product.variants)
    names = product.id, product.sku, product.name, product.brand, product.category
    return " ".join([*names, *product.tags, *skus, file])
