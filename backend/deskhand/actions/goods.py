"""Finds an ordered item in today's catalogue."""

import re
from dataclasses import dataclass

from deskhand.actions.changes import Replacement
from deskhand.business.grammar import fold
from deskhand.commerce.catalog import Catalog
from deskhand.commerce.orders import OrderItem
from deskhand.commerce.products import Product, Variant

_BEFORE_VARIANT = " - "


@dataclass(frozen=True)
class Goods:
    product: Product
    bought: Variant | None
    """None where the order does not say which it was."""

    @property
    def others(self) -> list[Variant]:
        variants = self.product.variants
        return [v for v in variants if v.options and v != self.bought] if variants[1:] else []


def find_goods(catalog: Catalog, item: OrderItem) -> Goods | None:
    product = (item.sku and catalog.by_code(item.sku)) or _by_name(catalog, item.name)
    if not product:
        return None
    described = _values(item.variant or item.name[len(product.name) :])
    by_sku = [v for v in product.variants if v.sku and v.sku.casefold() == item.sku.casefold()]
    by_options = [v for v in product.variants if _values(variant_label(v)) == described]
    bought = next((found[0] for found in (by_sku, by_options) if len(found) == 1), None)
    return Goods(product, bought)


def with_variant(catalog: Catalog, item: OrderItem) -> OrderItem:
    """Where only its SKU tells which size or colour it is, that is spelled out."""
    goods = find_goods(catalog, item) if item.sku and not item.variant else None
    if not (goods and goods.bought and goods.others):
        return item
    label = variant_label(goods.bought)
    is_in_name = set(_values(label)) <= set(_values(item.name))
    return item if is_in_name else item.model_copy(update={"variant": label})


def variant_label(variant: Variant | Replacement) -> str:
    return " / ".join(variant.options.values())


def is_available(variant: Variant, quantity: int) -> bool:
    """Where the catalogue does not say, staff will know."""
    has_enough = variant.quantity is None or variant.quantity >= quantity
    return variant.in_stock is not False and variant.delay is None and has_enough


def _by_name(catalog: Catalog, name: str) -> Product | None:
    """Platforms write a line as "Product - Variant". Namesakes cannot be told apart."""
    for title in (name, name.rpartition(_BEFORE_VARIANT)[0]):
        if bearers := catalog.called(title):
            return None if bearers[1:] else bearers[0]
    return None


def _values(label: str) -> list[str]:
    return sorted(re.findall(r"\w+", fold(label)))
