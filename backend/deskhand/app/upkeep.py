"""Gives the server an assistant, and a new one whenever the files or the console change what it
knows."""

import asyncio
import threading
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from typing import TYPE_CHECKING

import structlog

from deskhand.agents.assistant import Assistant
from deskhand.agents.reading.reader import Reader
from deskhand.agents.shop import Shop
from deskhand.app.engines import Engines
from deskhand.app.index_sharing import PRUNED, SharedIndex
from deskhand.app.indexer import Indexer
from deskhand.app.indexing import indexes_of
from deskhand.app.routing import business_router
from deskhand.app.site import Site
from deskhand.app.storage import Storage
from deskhand.app.syncing import Sync
from deskhand.app.watching import Watcher
from deskhand.business.environment import Environment
from deskhand.kit.background import Background
from deskhand.kit.errors import DatabaseUnavailableError, SetupError
from deskhand.kit.replicas import DOUBT
from deskhand.library.contents import Contents
from deskhand.quality.budget import Budget
from deskhand.turns.service import Turns

if TYPE_CHECKING:
    from deskhand.agents.model_engine import ModelEngine
    from deskhand.agents.models import ModelConnection

# Seconds to wait for each index: enough for a small change to be findable from its first moment.
_AFTER_A_FILE = {"articles": 2, "products": 2}
_AFTER_THE_CONSOLE = {"articles": 20, "products": 5}
_SECONDS_BETWEEN_LOOKS = 30
_PUBLISHED = "published"

log = structlog.get_logger()


class Upkeep:
    """The console's `Library`."""

    def __init__(
        self,
        site: Site,
        environment: Environment,
        storage: Storage,
        engines: Engines,
        connection: "ModelConnection | None",
        budget: Budget,
    ) -> None:
        self._watcher = Watcher(site.folder)
        self.sync = Sync(site, environment, storage, engines)
        self._folder = site.folder
        self._replicas = storage.replicas
        self._connection = connection
        self._budget = budget
        self._indexers: dict[str, Indexer] = {}
        self._changing = threading.RLock()
        # Saves wait here, and leave the threads to shoppers' searches.
        self._queue = asyncio.Lock()
        self._following = Background("following replicas")
        for topic in (_PUBLISHED, DOUBT):
            self._replicas.on(topic, self._following.wake)

    @property
    def contents(self) -> Contents:
        return self.sync.contents

    @property
    def is_indexing(self) -> bool:
        return any(indexer.is_behind for indexer in self._indexers.values())

    def start(self) -> tuple[Assistant, Shop]:
        shop = self.sync.start()
        self._router = business_router(self._folder, shop.team)
        self._current = self._assistant(shop), shop
        return self._current

    def current(self) -> tuple[Assistant, Shop]:
        return self._current

    @contextmanager
    def keeping(self, turns: Turns) -> Iterator[None]:
        self._turns = turns
        with ExitStack() as stack:
            for name, index in indexes_of(turns.shop).items():
                self._indexers[name] = Indexer(name, index, self.sync.sharing)
                stack.enter_context(self._indexers[name].running())
            if isinstance(self.sync.sharing, SharedIndex):
                self._share_indexes()
            if self._replicas.id:
                stack.enter_context(self._following.running(self._follow))
            stack.enter_context(self._watcher.calling(self._refresh))
            for source in self.sync.sources:
                stack.enter_context(source.keeping(lambda: self._publish(_AFTER_A_FILE)))
            yield

    async def publish(self) -> None:
        async with self._queue:
            await asyncio.to_thread(self._publish, _AFTER_THE_CONSOLE)

    async def catch_up(self) -> None:
        """With what other replicas have stored."""
        if self._replicas.id:
            async with self._queue:
                await asyncio.to_thread(self._catch_up)

    def read_again(self) -> None:
        self._watcher.apply_again()

    def reroute(self, turns: Turns) -> None:
        """After the team's examples have changed."""
        with self._changing:
            self._retrain()
            shop = self._current[1]
            self._current = self._assistant(shop), shop
            turns.answer_with(*self._current)

    def _share_indexes(self) -> None:
        for indexer in self._indexers.values():
            for topic in (PRUNED, DOUBT):
                self._replicas.on(topic, indexer.check_again)
            indexer.check_again()

    def _publish(self, patience: Mapping[str, float]) -> None:
        self._replicas.tell(_PUBLISHED)
        self._change(patience)

    def _follow(self) -> None:
        while self._following.pause(_SECONDS_BETWEEN_LOOKS):
            try:
                self._catch_up()
            except DatabaseUnavailableError:
                pass  # Its return is a doubt.
            except Exception:
                log.exception("sync_failed")

    def _catch_up(self) -> None:
        with self._changing:
            if self.sync.is_outdated():
                self._change(_AFTER_A_FILE)

    def _refresh(self) -> None:
        self.sync.read_folder()
        self._retrain()
        shop = self._change(_AFTER_A_FILE)
        log.info(
            "synced",
            products=len(shop.catalog.products),
            articles=len(shop.help.articles),
            orders=shop.orders.count,
        )

    def _change(self, patience: Mapping[str, float]) -> Shop:
        with self._changing:
            shop = self.sync.revise()
            assistant = self._assistant(shop)
            jobs = {
                name: job
                for name, index in indexes_of(shop).items()
                if (job := self._indexers[name].turn_to(index, patience[name]))
            }
            for name, job in jobs.items():
                job.tried.wait(patience[name])
            self._current = assistant, shop
            self._turns.answer_with(assistant, shop)
            for job in jobs.values():
                job.in_use.set()
            return shop

    def _retrain(self) -> None:
        try:
            self._router = business_router(self._folder, self._current[1].team)
        except SetupError as error:
            log.warning("file_problem", problem=f"{error.message} Its last good version is used.")

    def _assistant(self, shop: Shop) -> Assistant:
        return Assistant(Reader(shop, self._router), self._model_engine(shop))

    def _model_engine(self, shop: Shop) -> "ModelEngine | None":
        if not self._connection:
            return None
        from deskhand.agents.model_engine import ModelEngine

        return ModelEngine(self._connection, shop, self._budget)
