"""Builds what the assistant knows from a business's records."""

from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from datetime import UTC, date, datetime

import structlog

from deskhand.agents.routing.examples import Example, built_in_examples
from deskhand.agents.shop import Shop
from deskhand.agents.tools.product_search import ProductSearch
from deskhand.app.imported_files import sync_records
from deskhand.app.records import Records
from deskhand.app.site import Demo, Site, cache_folder
from deskhand.business.vocabulary import vocabulary_of
from deskhand.business.wording import Wording
from deskhand.commerce.catalog import Catalog
from deskhand.commerce.mentions import Lexicon
from deskhand.commerce.order_book import OrderBook
from deskhand.commerce.orders import Order
from deskhand.kit.constants import first_value
from deskhand.kit.database import Database
from deskhand.knowledge.embedder import Embedder, load_embedder
from deskhand.knowledge.help_center import HelpCenter
from deskhand.knowledge.spelling import Speller

_MOST_PROBLEMS_LOGGED = 20

log = structlog.get_logger()


@contextmanager
def open_shop(site: Site, database: Database) -> Iterator[Shop]:
    records = database.run_now(sync_records, site.folder)
    for problem in records.problems[:_MOST_PROBLEMS_LOGGED]:
        log.warning("file_problem", problem=problem, in_all=len(records.problems))
    orders = _dated(records.orders, site.demo, database) if site.demo else records.orders
    embedder, vocabulary, language = (
        load_embedder(cache_folder()),
        vocabulary_of(site.business.language),
        site.business.language,
    )
    catalog = Catalog(records.products)
    lexicon = Lexicon(catalog, vocabulary, embedder.knows)
    index = site.data / "index"
    with (
        closing(
            ProductSearch(catalog, lexicon, vocabulary, index / "products", embedder, language)
        ) as products,
        closing(
            HelpCenter(records.articles, index / "articles", embedder, language)
        ) as help_center,
    ):
        yield Shop(
            business=site.business,
            catalog=catalog,
            lexicon=lexicon,
            products=products,
            help=help_center,
            orders=OrderBook(orders),
            speller=_speller(records, built_in_examples(), embedder),
            embedder=embedder,
            vocabulary=vocabulary,
            wording=Wording(site.business),
        )


def _speller(records: Records, examples: Sequence[Example], embedder: Embedder) -> Speller:
    names = (text for p in records.products for text in (p.name, p.brand, p.category))
    prose = [
        *(f"{p.description} {' '.join(p.tags)}" for p in records.products),
        *(value for p in records.products for values in p.options.values() for value in values),
        *(f"{article.title} {article.content}" for article in records.articles),
        *(example.text for example in examples),
        *vocabulary_of("en").spellings,
    ]
    return Speller(names, prose, embedder)


def _dated(orders: Sequence[Order], demo: Demo, database: Database) -> list[Order]:
    """A demo's orders are as fresh at its first start as on the day that they were written."""
    today = datetime.now(UTC).date().isoformat()
    shift = (
        date.fromisoformat(database.run_now(first_value, "first_start", today)) - demo.written_on
    )
    return [
        order.model_copy(update={k: v + shift for k, v in order if isinstance(v, date)})
        for order in orders
    ]
