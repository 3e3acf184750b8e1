"""Gathers the gate's evidence from the conversation's look-ups."""

import re
from collections.abc import Iterable, Iterator, Sequence

from pydantic import JsonValue

from deskhand.agents.shop import Shop
from deskhand.commerce.products import Product
from deskhand.conversations.memory import Lookup, TurnMemory
from deskhand.guardrails.amounts import amounts_in
from deskhand.guardrails.evidence import Evidence, Facts, Subject

Span = tuple[int, int]


class Grounding:
    def __init__(self, shop: Shop, turns: Iterable[TurnMemory]) -> None:
        self._shop = shop
        self._retrieved: dict[str, Product] = {}
        self._at_hand_is_old = False
        self.evidence = Evidence(self._subjects_in)
        for article in shop.pinned:
            text = f"{article.title}\n{article.content}\n{article.url or ''}"
            self.evidence.add_source(text, about_products=False)
        for turn in turns:
            self.evidence.shopper_text += f"\n{turn.question}"
            self._at_hand_is_old = True
            for lookup in turn.lookups:
                self.add(lookup)

    def add(self, lookup: Lookup) -> None:
        listed = lookup.result.get("products")
        if isinstance(listed, list):
            self.add_products(str(item["product_id"]) for item in listed if isinstance(item, dict))
        else:
            self.evidence.add_source("\n".join(_strings(lookup.result)), about_products=False)

    def add_products(self, keys: Iterable[str]) -> None:
        """By today's record, since a remembered price may be out of date."""
        evidence = self.evidence
        for product in filter(None, map(self._shop.catalog.products.get, keys)):
            if self._at_hand_is_old:
                evidence.at_hand, self._at_hand_is_old = [], False
            evidence.at_hand.append(_facts([product]))
            if product.id not in self._retrieved:
                self._retrieved[product.id] = product
                evidence.add_source(_printed(product), about_products=True)
                evidence.product_amounts.update(product.prices, product.earlier_prices)

    def named_in(self, text: str) -> dict[Span, list[Product]]:
        """Where the text names products, in order, and which each name may mean."""
        catalog = self._shop.catalog.products
        named = {
            (mention.start, mention.end): [catalog[key] for key in sorted(mention.products)]
            for mention in self._shop.lexicon.find(text)
            if mention.named
        }
        # A name made of everyday words counts too, once its product has been looked up.
        for product in self._retrieved.values():
            for start, end in _occurrences(product.name, text):
                span = next((s for s in named if s[0] < end and start < s[1]), (start, end))
                bearers = named.pop(span, [])
                named[min(start, span[0]), max(end, span[1])] = [*bearers, product]
        return dict(sorted(named.items()))

    def _subjects_in(self, sentence: str) -> list[Subject]:
        return [Subject(*span, _facts(named)) for span, named in self.named_in(sentence).items()]


def _occurrences(name: str, text: str) -> list[Span]:
    if name not in text:
        return []
    return [match.span() for match in re.finditer(rf"(?<!\w){re.escape(name)}(?!\w)", text)]


def _facts(products: Sequence[Product]) -> Facts:
    quoted = (amount.value for product in products for amount in amounts_in(product.description))
    prices = (price for product in products for price in product.prices + product.earlier_prices)
    stock = (v.in_stock for p in products for v in p.variants if v.in_stock is not None)
    return Facts(frozenset([*prices, *quoted]), frozenset(stock))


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
