"""Brings a shop, and its index, in line with the files."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import structlog

from deskhand.agents.shop import Shop
from deskhand.app.engines import Engines, open_engines
from deskhand.app.readings import Readings
from deskhand.app.records import ARTICLES, CATALOG, ORDERS, Records
from deskhand.app.shop import ShopBuilder
from deskhand.app.site import Site
from deskhand.app.storage import Storage, command_storage
from deskhand.business.environment import Environment
from deskhand.kit.errors import SetupError
from deskhand.knowledge.pinned import pinned_articles
from deskhand.knowledge.search.index import SearchIndex

_MOST_PROBLEMS_LOGGED = 20
_SECONDS_BETWEEN_REPORTS = 2

log = structlog.get_logger()


class Sync:
    def __init__(self, site: Site, storage: Storage, engines: Engines) -> None:
        self.problems: list[str] = []
        self._pinned = site.business.pinned
        self._is_keeper = storage.is_keeper
        self._engines = engines
        self._builder = ShopBuilder(site, storage.database, engines)
        self._products = Readings(CATALOG, site.folder, storage)
        self._articles = Readings(ARTICLES, site.folder, storage)
        self._orders = Readings(ORDERS, site.folder, storage)

    def start(self) -> Shop:
        shop = self.read()
        # Serving without them would tell shoppers that the shop's products do not exist.
        if unusable := self._products.unusable + self._articles.unusable + self._orders.unusable:
            raise SetupError(f"{unusable[0]}. Fix the file or move it away.")
        self.fill(shop)
        if self._is_keeper:
            self.prune(shop)
            for engine in self._engines:
                engine.store.tidy()
        return shop

    def read(self) -> Shop:
        records = Records(
            self._products.current(), self._articles.current(), self._orders.current()
        )
        unpinned = pinned_articles(self._pinned, records.articles.records).problems
        self._report(records.problems + unpinned)
        return self._builder.build(records)

    def fill(self, shop: Shop, should_stop: Callable[[], bool] = lambda: False) -> None:
        """Embeds what is new. What is done is kept, so an interrupted sync resumes."""
        for name, index in _indexes(shop).items():
            began = reported = time.monotonic()
            for done, total in index.fill():
                if should_stop():
                    return
                now = time.monotonic()
                if done == total or now - reported >= _SECONDS_BETWEEN_REPORTS:
                    left, reported = round((now - began) * (total - done) / done), now
                    log.info("indexing", index=name, done=done, of=total, seconds_left=left)

    def prune(self, shop: Shop) -> None:
        for index in _indexes(shop).values():
            index.prune()

    def _report(self, problems: list[str]) -> None:
        known = set(self.problems)
        for problem in [p for p in problems if p not in known][:_MOST_PROBLEMS_LOGGED]:
            log.warning("file_problem", problem=problem, in_all=len(problems))
        self.problems = problems


@contextmanager
def open_shop(site: Site, environment: Environment) -> Iterator[Shop]:
    """The shop as its files are now, whether or not a server is running."""
    with (
        command_storage(site, environment) as storage,
        open_engines(site, environment, storage) as engines,
    ):
        yield Sync(site, storage, engines).start()


def _indexes(shop: Shop) -> dict[str, SearchIndex]:
    return {"products": shop.products.index, "articles": shop.help.index}
