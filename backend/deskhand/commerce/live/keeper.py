"""Runs the sync in a thread of its own: at once for a webhook, and by the clock besides."""

import asyncio
import threading
import time
from collections.abc import Awaitable, Callable, Collection, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import aclosing, contextmanager
from functools import partial

import structlog

from deskhand.commerce.live.connector import Access, connect
from deskhand.commerce.live.errors import ShopError
from deskhand.commerce.live.mirror import Mirror
from deskhand.commerce.live.store import read_progress
from deskhand.kit.background import Background
from deskhand.kit.database import Database
from deskhand.kit.repeating import repeating
from deskhand.kit.replicas import Replicas
from deskhand.kit.tasks import only_while

_NOTED = "product"
_LOOK_SECONDS = 0.25
_RETRY_SECONDS = 60
_SECONDS_BETWEEN_REPORTS = 5
# Publishing goes over the whole catalogue, so in a busy shop it must not take all the time.
_REST_FOR_EACH_SECOND_PUBLISHING = 4

log = structlog.get_logger()


class Keeper:
    def __init__(self, access: Access, database: Database, replicas: Replicas) -> None:
        self._access = access
        self._database = database
        self._background = Background("shop")
        self._noting = threading.Lock()
        self._noted: dict[str, float] = {}
        self._failed: set[str] = set()
        self._sync_at = self._rest_until = 0.0
        self._published = 0
        self._replicas = replicas
        replicas.on(_NOTED, lambda key: self._note([key]))

    def note(self, keys: Collection[str]) -> None:
        """From any thread. A product that is noted many times over is read once."""
        self._note(keys)
        for key in keys:
            self._replicas.tell(_NOTED, key)

    def _note(self, keys: Collection[str]) -> None:
        with self._noting:
            self._noted |= dict.fromkeys(keys, time.monotonic())

    def sync_now(self) -> None:
        """Blocks, and raises the `ShopError` that stopped it."""
        with ThreadPoolExecutor(1) as thread:
            try:
                thread.submit(asyncio.run, self._until_stopped(_sync_aloud)).result()
            except KeyboardInterrupt:
                self._background.is_stopping = True
                raise
        self._sync_at = time.monotonic() + 60 * self._access.settings.poll_minutes

    @contextmanager
    def running(self, publish: Callable[[], object]) -> Iterator[None]:
        self._publish = publish
        with self._background.running(lambda: asyncio.run(self._until_stopped(self._keep))):
            yield

    @contextmanager
    def standing_in(self) -> Iterator[None]:
        """For a command that runs for long. It syncs only while no server is seen to."""
        with self._background.running(lambda: asyncio.run(self._until_stopped(self._stand_in))):
            yield

    async def _stand_in(self, mirror: Mirror) -> None:
        settings = self._access.settings
        while True:
            progress = await self._database.run(read_progress, settings.address)
            synced_at = progress.synced_at.timestamp() if progress and progress.synced_at else 0
            if time.time() - synced_at > 2 * 60 * settings.poll_minutes:
                try:
                    await mirror.sync()
                except ShopError as error:
                    self._note_failure(error)
            await asyncio.sleep(_RETRY_SECONDS)

    async def _until_stopped(self, work: Callable[[Mirror], Awaitable[None]]) -> None:
        async with aclosing(connect(self._access)) as connector:
            mirror = Mirror(connector, self._database, self._access.settings)
            await only_while(lambda: not self._background.is_stopping, work(mirror))

    async def _keep(self, mirror: Mirror) -> None:
        while True:
            if self._replicas.leads:
                await only_while(lambda: self._replicas.leads, self._lead(mirror))
            self._stand_by()
            await asyncio.sleep(_LOOK_SECONDS)

    def _stand_by(self) -> None:
        """Ready to take over with a sync, and with the notes that the leader may not have read."""
        self._sync_at, since = 0, time.monotonic() - _RETRY_SECONDS - self._replicas.timeout
        with self._noting:
            self._noted = {key: moment for key, moment in self._noted.items() if moment > since}

    async def _lead(self, mirror: Mirror) -> None:
        while True:
            try:
                await (self._sync if time.monotonic() >= self._sync_at else self._heed)(mirror)
            except Exception:
                log.exception("shop_sync_failed")
            await asyncio.sleep(_LOOK_SECONDS)

    async def _sync(self, mirror: Mirror) -> None:
        self._sync_at = time.monotonic() + 60 * self._access.settings.poll_minutes
        try:
            await mirror.sync(between_batches=lambda: self._heed(mirror))
        except ShopError as error:
            self._note_failure(error)
        else:
            self._note(self._failed)
            self._failed = set()
        self._publish_all(mirror)

    async def _heed(self, mirror: Mirror) -> None:
        if not self._noted or time.monotonic() < self._rest_until:
            return
        with self._noting:
            keys, self._noted = set(self._noted), {}
        try:
            answers = await mirror.refresh(keys)
            self._failed |= {key for key, each in answers.items() if isinstance(each, ShopError)}
        except ShopError as error:
            self._failed |= keys
            self._note_failure(error)
        if mirror.changes != self._published:
            self._publish_all(mirror)

    def _note_failure(self, error: ShopError) -> None:
        log.warning("shop_sync_failed", cause=error.message)
        self._sync_at = min(self._sync_at, time.monotonic() + _RETRY_SECONDS)

    def _publish_all(self, mirror: Mirror) -> None:
        began, self._published = time.thread_time(), mirror.changes
        self._publish()
        cost = time.thread_time() - began
        self._rest_until = time.monotonic() + cost * _REST_FOR_EACH_SECOND_PUBLISHING


async def _sync_aloud(mirror: Mirror) -> None:
    """A large shop takes minutes, and someone is waiting."""
    async with repeating(partial(_report, mirror), _SECONDS_BETWEEN_REPORTS):
        await mirror.sync()


async def _report(mirror: Mirror) -> None:
    log.info("reading_the_shop", records=mirror.changes)
