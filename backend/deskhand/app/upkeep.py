"""Gives the server an assistant, and a new one whenever the files change."""

from collections.abc import Callable

import structlog

from deskhand.agents.assistant import Assistant
from deskhand.agents.model_engine import ModelEngine
from deskhand.agents.models import ModelConnection
from deskhand.agents.reading.reader import Reader
from deskhand.agents.routing.router import Router
from deskhand.agents.shop import Shop
from deskhand.app.routing import business_router
from deskhand.app.site import Site
from deskhand.app.syncing import Sync
from deskhand.kit.errors import SetupError

log = structlog.get_logger()


class Upkeep:
    def __init__(self, site: Site, sync: Sync, connection: ModelConnection | None) -> None:
        self.sync = sync
        self._folder = site.folder
        self._connection = connection
        self._router = business_router(site.folder)

    def start(self) -> tuple[Assistant, Shop]:
        shop = self.sync.start()
        return self._assistant(shop, self._router), shop

    def refresh(
        self, publish: Callable[[Assistant, Shop], None], should_stop: Callable[[], bool]
    ) -> None:
        """The earlier version answers until the index holds the new one."""
        shop = self.sync.read()
        assistant = self._assistant(shop, self._retrained())
        try:
            self.sync.fill(shop, should_stop)
        finally:
            # Prices, stock and orders come from the records, so they need not wait for an embedder.
            publish(assistant, shop)
        self.sync.prune(shop)
        log.info(
            "synced",
            products=len(shop.catalog.products),
            articles=len(shop.help.articles),
            orders=shop.orders.count,
        )

    def _retrained(self) -> Router:
        try:
            self._router = business_router(self._folder)
        except SetupError as error:
            log.warning("file_problem", problem=f"{error.message} Its last good version is used.")
        return self._router

    def _assistant(self, shop: Shop, router: Router) -> Assistant:
        model = ModelEngine(self._connection, shop) if self._connection else None
        return Assistant(Reader(shop, router), model)
