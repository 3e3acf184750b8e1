"""Gives the server an assistant, and a new one whenever the files change."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

import structlog

from deskhand.agents.assistant import Assistant
from deskhand.agents.model_engine import ModelEngine
from deskhand.agents.models import ModelConnection
from deskhand.agents.reading.reader import Reader
from deskhand.agents.shop import Shop
from deskhand.app.engines import Engines
from deskhand.app.indexer import Indexer
from deskhand.app.routing import business_router
from deskhand.app.site import Site
from deskhand.app.storage import Storage
from deskhand.app.syncing import Sync
from deskhand.app.watching import Watcher
from deskhand.kit.errors import SetupError
from deskhand.turns.service import Turns

# Enough for an edited article to be findable from its first moment.
_SECONDS_TO_WAIT_FOR_THE_INDEX = 2

log = structlog.get_logger()


class Upkeep:
    def __init__(
        self, site: Site, storage: Storage, engines: Engines, connection: ModelConnection | None
    ) -> None:
        self._watcher = Watcher(site.folder)
        self.sync = Sync(site, storage, engines)
        self._folder = site.folder
        self._engines = engines
        self._connection = connection
        self._router = business_router(site.folder)

    def start(self) -> tuple[Assistant, Shop]:
        shop = self.sync.start()
        self._current = self._assistant(shop), shop
        return self._current

    def current(self) -> tuple[Assistant, Shop]:
        return self._current

    @contextmanager
    def keeping(self, turns: Turns) -> Iterator[None]:
        indexer = Indexer(self._engines, turns.shop)
        with indexer.running(), self._watcher.calling(partial(self._refresh, turns, indexer)):
            yield

    def _refresh(self, turns: Turns, indexer: Indexer) -> None:
        shop = self.sync.read()
        self._retrain()
        assistant = self._assistant(shop)
        job = indexer.turn_to(shop)
        job.filled.wait(_SECONDS_TO_WAIT_FOR_THE_INDEX)
        self._current = assistant, shop
        turns.answer_with(assistant, shop)
        job.in_use.set()
        log.info(
            "synced",
            products=len(shop.catalog.products),
            articles=len(shop.help.articles),
            orders=shop.orders.count,
        )

    def _retrain(self) -> None:
        try:
            self._router = business_router(self._folder)
        except SetupError as error:
            log.warning("file_problem", problem=f"{error.message} Its last good version is used.")

    def _assistant(self, shop: Shop) -> Assistant:
        model = ModelEngine(self._connection, shop) if self._connection else None
        return Assistant(Reader(shop, self._router), model)
