"""Builds what the assistant knows from a business's records."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from typing import Any, NamedTuple

from deskhand.agents.routing.examples import built_in_examples
from deskhand.agents.shop import Shop
from deskhand.agents.tools.product_search import ProductSearch
from deskhand.app.engines import Engines
from deskhand.app.guards import output_guards
from deskhand.app.site import Site, cache_folder
from deskhand.app.team import team_of
from deskhand.business.settings import Business
from deskhand.business.storefront import product_page
from deskhand.business.vocabulary import vocabulary_of
from deskhand.business.wording import Wording
from deskhand.commerce.catalog import Catalog
from deskhand.commerce.live.orders import LiveOrders
from deskhand.commerce.live.shop import LiveShop, Visit
from deskhand.commerce.mentions import Lexicon
from deskhand.commerce.order_book import FailedTries, OrderBook
from deskhand.commerce.order_records import FiledOrders
from deskhand.commerce.orders import Order
from deskhand.commerce.products import Product
from deskhand.kit.clock import today
from deskhand.kit.constants import first_value
from deskhand.kit.database import Database
from deskhand.knowledge.embedder import load_embedder
from deskhand.knowledge.help_center import HelpCenter
from deskhand.knowledge.pinned import pinned_articles
from deskhand.knowledge.search.dictionary import Dictionary
from deskhand.knowledge.search.spelling import Speller
from deskhand.knowledge.taught import Taught
from deskhand.library.records import Records


class _Shelves(NamedTuple):
    catalog: Catalog
    lexicon: Lexicon
    products: ProductSearch
    speller: Speller
    """It knows nothing of the articles."""


class ShopBuilder:
    """Builds again only the parts whose records have changed."""

    def __init__(
        self, site: Site, database: Database, engines: Engines, live: LiveShop | None
    ) -> None:
        self._live = live
        self._site = site
        self._database = database
        self._engines = engines
        self._embedder = load_embedder(cache_folder())
        self._vocabulary = vocabulary_of(site.business.language)
        self._dictionary = Dictionary(site.business.language, self._embedder)
        # They outlive each order book, or a new export would give a guesser new tries.
        self._failed_tries = FailedTries(database)
        self._last: tuple[Records, Shop] | None = None

    def build(self, records: Records) -> Shop:
        business = self._site.business
        for stated in records.products.currencies:
            business = business.model_copy(update={"currency": stated})
        shop = self._changed(records, *self._last) if self._last else self._first(business, records)
        if business != shop.business:
            shop = replace(shop, business=business, wording=Wording(business))
        self._last = records, shop
        return shop

    def _first(self, business: Business, records: Records) -> Shop:
        self._shelves = self._shelved(records.products.records, None)
        return Shop(
            business=business,
            **self._knowledge(HelpCenter(records.articles.records, self._engines.articles)),
            orders=self._order_book(records.orders.records),
            live=self._live,
            embedder=self._embedder,
            vocabulary=self._vocabulary,
            wording=Wording(business),
            output_guards=output_guards(self._site),
            team=team_of(self._site),
        )

    def _changed(self, records: Records, before: Records, shop: Shop) -> Shop:
        products, articles = records.products.records, records.articles.records
        changes: dict[str, Any] = {}
        if has_new_products := products != before.products.records:
            self._shelves = self._shelved(products, self._shelves)
        if articles != before.articles.records:
            changes = self._knowledge(HelpCenter(articles, self._engines.articles, shop.help))
        elif has_new_products:
            changes = self._knowledge(shop.help)
        if records.orders.records != before.orders.records:
            changes["orders"] = self._order_book(records.orders.records)
        return replace(shop, **changes)

    def _knowledge(self, center: HelpCenter) -> dict[str, Any]:
        articles = list(center.articles.values())
        speller = self._shelves.speller.also_using([f"{a.title} {a.content}" for a in articles])
        return self._shelves._asdict() | {
            "help": center,
            "pinned": pinned_articles(self._site.business.pinned, articles).records,
            "speller": speller,
            "taught": Taught(articles, self._vocabulary, self._embedder, speller.mend),
        }

    def _shelved(self, products: Sequence[Product], earlier: _Shelves | None) -> _Shelves:
        if self._site.storefront:
            products = [replace(product, url=product_page(product.id)) for product in products]
        elif (business := self._site.business).product_url:
            products = [p if p.url else replace(p, url=business.link_to(p.id)) for p in products]
        catalog, lexicon, search, speller = earlier or (None, None, None, None)
        catalog = Catalog(products, catalog)
        lexicon = Lexicon(catalog, self._vocabulary, self._embedder.knows, lexicon)
        search = ProductSearch(catalog, lexicon, self._vocabulary, self._engines.products, search)
        if speller is None or catalog.is_reworded:
            speller = self._speller(products)
        return _Shelves(catalog, lexicon, search, speller)

    def _speller(self, products: Sequence[Product]) -> Speller:
        names = (text for p in products for text in (p.name, p.brand, p.category))
        prose = [
            *(f"{p.description} {' '.join(p.tags)}" for p in products),
            *(value for p in products for v in p.variants for value in v.options.values()),
            *(example.text for example in built_in_examples(self._site.business.language)),
            *self._vocabulary.spellings,
        ]
        return Speller(names, prose, self._dictionary)

    def _order_book(self, orders: Sequence[Order]) -> OrderBook:
        if live := self._live:
            return OrderBook(lambda: LiveOrders(Visit(live)), self._failed_tries)
        if (demo := self._site.demo) and demo.written_on:
            # A demo's orders are as fresh at its first start as on the day that they were written.
            started = self._database.run_now(first_value, "first_start", today().isoformat())
            shift = date.fromisoformat(started) - demo.written_on
            orders = [
                order.model_copy(update={k: v + shift for k, v in order if isinstance(v, date)})
                for order in orders
            ]
        filed = FiledOrders(orders)
        return OrderBook(lambda: filed, self._failed_tries)
