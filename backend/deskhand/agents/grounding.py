"""Gathers the gate's evidence from the conversation's look-ups."""

from collections.abc import Iterable, Iterator

from pydantic import JsonValue

from deskhand.agents.shop import Shop
from deskhand.commerce.products import Product
from deskhand.conversations.memory import Lookup, TurnMemory
from deskhand.guardrails.amounts import amounts_in
from deskhand.guardrails.evidence import Evidence, Subject


class Grounding:
    def __init__(self, shop: Shop, turns: Iterable[TurnMemory]) -> None:
        self._shop = shop
        self._retrieved: dict[str, Product] = {}
        self.evidence = Evidence(self._subjects_in)
        for turn in turns:
            self.evidence.shopper_text += f"\n{turn.question}"
            for lookup in turn.lookups:
                self.add(lookup)

    def add(self, lookup: Lookup) -> None:
        listed = lookup.result.get("products")
        if isinstance(listed, list):
            keys = (str(item["product_id"]) for item in listed if isinstance(item, dict))
            self.add_products(keys)
        else:
            self.evidence.add_source("\n".join(_strings(lookup.result)), about_products=False)

    def add_products(self, keys: Iterable[str]) -> None:
        """By today's record, since a remembered price may be out of date."""
        for key in keys:
            product = self._shop.catalog.products.get(key)
            if product and key not in self._retrieved:
                self._retrieved[key] = product
                self.evidence.add_source(_printed(product), about_products=True)
                self.evidence.product_amounts.update(product.prices, product.earlier_prices)

    def named_in(self, text: str) -> list[tuple[int, Product]]:
        """Each product that the text names, and where."""
        catalog, folded = self._shop.catalog.products, text.lower()
        mentions = [mention for mention in self._shop.lexicon.find(text) if mention.named]
        named = [(m.start, catalog[key]) for m in mentions for key in sorted(m.products)]
        for product in self._retrieved.values():
            position = folded.find(product.name.lower())
            if position >= 0:
                within = (m.start for m in mentions if m.start <= position < m.end)
                named.append((next(within, position), product))
        return sorted(named, key=lambda found: found[0])

    def _subjects_in(self, sentence: str) -> list[Subject]:
        return [_subject(position, product) for position, product in self.named_in(sentence)]


def _subject(position: int, product: Product) -> Subject:
    quoted = (amount.value for amount in amounts_in(product.description))
    stock = (variant.in_stock for variant in product.variants if variant.in_stock is not None)
    prices = frozenset([*product.prices, *product.earlier_prices, *quoted])
    return Subject(position, prices, frozenset(stock))


def _printed(product: Product) -> str:
    options = [value for values in product.options.values() for value in values]
    codes = [product.id, *(variant.sku for variant in product.variants)]
    prices = [f"{price:.2f}" for price in product.prices + product.earlier_prices]
    labels = [product.name, product.brand, product.category, product.url or ""]
    return "\n".join([*labels, product.description, *options, *codes, *prices])


def _strings(value: JsonValue) -> Iterator[str]:
    if isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _strings(item)
    else:
        yield str(value)
