"""Replicas on PostgreSQL. One connection listens; another beats and sends.

Both stand apart from the transactions, which NOTIFY would make commit one at a time.
"""

import asyncio
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

import orjson
import psycopg
import structlog
from psycopg import AsyncConnection

from deskhand.kit.database import Database
from deskhand.kit.errors import SetupError, cause_of
from deskhand.kit.postgres.engine import connection_parameters
from deskhand.kit.postgres.roll import BEATS_TO_A_TIMEOUT, Roll
from deskhand.kit.replicas import DOUBT, Replicas

Link = AsyncConnection[Any]

_SETTINGS = "SET default_transaction_isolation = 'read committed'; SET synchronous_commit = off"
_LISTEN = "LISTEN deskhand"
_NOTIFY = "SELECT pg_notify('deskhand', signal) FROM unnest(%s::text[]) AS signal"
_SECONDS_TO_JOIN, _SECONDS_TO_LEAVE = 30, 2

log = structlog.get_logger()


class Peers(Replicas):
    def __init__(self, database: Database, timeout: float) -> None:
        super().__init__()
        self.id, self.timeout = database.id, timeout
        self._parameters = connection_parameters(database.url, database.id)
        self._roll = Roll(database.id, timeout)
        self._beat_seconds = timeout / BEATS_TO_A_TIMEOUT
        self._unsent: list[str] = []
        self._has_news = asyncio.Event()
        self._is_listening, self._is_on_the_roll = asyncio.Event(), asyncio.Event()
        self._is_resigning = self._is_leaving = False
        self._duties: set[asyncio.Future[None]] = set()
        self._tasks: list[asyncio.Task[None]] = []

    @property
    def leads(self) -> bool:
        return self._roll.leads and not self._is_resigning

    async def as_leader(self, step: Callable[[], Awaitable[bool | None]]) -> None:
        ended = asyncio.get_running_loop().create_future()
        self._duties.add(ended)
        try:
            await super().as_leader(step)
        finally:
            self._duties.remove(ended)
            ended.set_result(None)

    def tell(self, topic: str, *words: str | int) -> None:
        if self._tasks and not self._is_leaving:
            signal = orjson.dumps([self.id, topic, *words]).decode()
            self._tasks[0].get_loop().call_soon_threadsafe(self._queue, signal)

    async def join(self) -> None:
        self._tasks = [asyncio.create_task(self._keep(use)) for use in (self._speak, self._listen)]
        try:
            async with asyncio.timeout(_SECONDS_TO_JOIN):
                await self._is_listening.wait()
                await self._is_on_the_roll.wait()
        except TimeoutError:
            await self.leave()
            raise SetupError("The database does not give each server three connections.") from None

    async def leave(self) -> None:
        if self._is_resigning or not (tasks := self._tasks):
            return
        self._is_resigning = True
        # Or the next leader would send again the mail that is on its way.
        if self._duties:
            await asyncio.wait(self._duties, timeout=_SECONDS_TO_LEAVE)
        self._is_leaving = True
        self._has_news.set()
        await asyncio.wait(tasks[:1], timeout=_SECONDS_TO_LEAVE)
        for task in tasks:
            task.cancel()
        await asyncio.wait(tasks, timeout=_SECONDS_TO_LEAVE)

    def _queue(self, signal: str) -> None:
        self._unsent.append(signal)
        self._has_news.set()

    async def _keep(self, use: Callable[[Link], Awaitable[None]]) -> None:
        is_lost = False
        while not self._is_leaving:
            try:
                async with await Link.connect(**self._parameters, autocommit=True) as connection:
                    await connection.execute(_SETTINGS)
                    is_lost = False
                    await use(connection)
            except psycopg.Error as error:
                if not is_lost:
                    log.warning("replicas_out_of_reach", cause=cause_of(error))
                is_lost = True
                if use == self._speak:
                    self._unsent.clear()  # The doubt with which it begins again stands for them.
                await asyncio.sleep(self._beat_seconds / 2)

    async def _listen(self, connection: Link) -> None:
        await connection.execute(_LISTEN)
        self._is_listening.set()
        self._hear(DOUBT)
        async for notification in connection.notifies():
            try:
                sender, *signal = orjson.loads(notification.payload)
                if sender != self.id:
                    self._hear(*signal)
            except Exception:
                log.exception("signal_not_understood")

    async def _speak(self, connection: Link) -> None:
        self._roll.start_afresh()
        self.tell(DOUBT)
        while not self._is_leaving:
            if await self._roll.beat(connection):
                self._hear(DOUBT)
            self._is_on_the_roll.set()
            await self._send_until(connection, time.monotonic() + self._beat_seconds)
        await self._send(connection)
        await self._roll.leave(connection)

    async def _send_until(self, connection: Link, moment: float) -> None:
        while not self._is_leaving and (seconds := moment - time.monotonic()) > 0:
            with suppress(TimeoutError):
                async with asyncio.timeout(seconds):
                    await self._has_news.wait()
            await self._send(connection)

    async def _send(self, connection: Link) -> None:
        self._has_news.clear()
        signals, self._unsent = self._unsent, []
        if signals:
            await connection.execute(_NOTIFY, [signals])
