"""The durable event log. Nothing reaches a reader before it is committed."""

import asyncio
import sys
from collections.abc import AsyncGenerator, Sequence
from contextlib import AbstractContextManager, aclosing

from deskhand.conversations.entries import Audience, Entry, entries_after, newest_ids
from deskhand.conversations.feed import Feed, Mark, Subscription
from deskhand.conversations.runs import Run
from deskhand.conversations.scribe import Change, Line, Pen, Scribe
from deskhand.conversations.transcript import Json, messages_to_restate
from deskhand.kit.database import Database
from deskhand.kit.errors import ShuttingDownError
from deskhand.kit.patience import patiently
from deskhand.kit.replicas import DOUBT, Replicas

_PAGE = 500
_WRITTEN = "written"


class EventLog:
    def __init__(self, database: Database, replicas: Replicas) -> None:
        self._database = database
        self._replicas = replicas
        self._feed = Feed()
        self._scribe = Scribe(database, self.announce)
        self._checking: asyncio.Task[None] | None = None
        replicas.on(_WRITTEN, lambda *mark: self._feed.publish([Mark(*mark)]))
        replicas.on(DOUBT, self._check_followers)

    def append(self, pen: Pen, entry: Entry, along_with: Change | None = None) -> None:
        """Queue an entry. Whatever all runs have queued goes into one transaction."""
        self._scribe.append(Line(pen, entry, along_with))

    async def committed(self) -> None:
        """Wait until everything appended so far is stored, or refused."""
        await self._scribe.committed()

    def announce(self, news: Sequence[Entry | Mark]) -> None:
        """Tell followers everywhere of what has been committed."""
        self._feed.publish(news)
        if self._replicas.id:
            ended = {item.thread_id for item in news if item.ends_run}
            for thread_id, newest in {item.thread_id: item.id for item in news}.items():
                self._replicas.tell(_WRITTEN, thread_id, newest, thread_id in ended)

    def announce_doubt(self, thread_id: str) -> None:
        """After a commit whose outcome is unknown."""
        self.announce([Mark(thread_id, sys.maxsize, ends_run=True)])

    async def history(
        self, thread_id: str, after: int = 0, reader: Audience = "shopper"
    ) -> AsyncGenerator[list[Entry]]:
        """The stored events, a page at a time."""
        run = self._database.run
        while page := await patiently(run, entries_after, thread_id, after, reader, _PAGE):
            yield page
            if len(page) < _PAGE:
                return
            after = page[-1].id

    async def messages(self, thread_id: str) -> list[Json]:
        """What a snapshot would restate, up to what was last appended."""
        await self.committed()
        return await patiently(self._database.run, messages_to_restate, thread_id)

    async def follow(
        self, thread_id: str, after: int, reader: Audience = "shopper"
    ) -> AsyncGenerator[list[Entry]]:
        """The events after `after`: the stored ones, then live."""
        # Subscribing before reading leaves no gap; the cursor drops the overlap.
        with self._feed.subscribe(thread_id) as subscription:
            subscription.miss()
            while await subscription.has_more():
                news = _next_in_line(subscription.take(), after)
                if news is None:
                    async for page in self.history(thread_id, after, reader):
                        yield page
                        after = page[-1].id
                    continue
                after += len(news)
                if news := [entry for entry in news if entry.audience in ("shopper", reader)]:
                    yield news

    async def follow_run(self, run: Run, after: int = 0) -> AsyncGenerator[list[Entry]]:
        """The same, for one run, up to its terminal event."""
        if run.last_event is not None and after >= run.last_event:
            return
        # A cursor from the future must not hide the terminal event, so it only filters.
        async with aclosing(self.follow(run.thread_id, run.first_event - 1)) as batches:
            async for batch in batches:
                end = next((i + 1 for i, entry in enumerate(batch) if entry.ends_run), None)
                if news := [entry for entry in batch[:end] if entry.id > after]:
                    yield news
                if end:
                    return

    async def end_of(self, run: Run) -> None:
        if not any([batch[-1].ends_run async for batch in self.follow_run(run)]):
            raise ShuttingDownError

    def endings(self, most: int = 0) -> AbstractContextManager[Subscription[str]]:
        """The threads in which a run ends from now on. No more than `most` are held."""
        return self._feed.endings(most)

    def follower_count(self) -> int:
        return self._feed.follower_count()

    def close(self) -> None:
        """Let followers read what is committed, and end."""
        self._feed.close()
        if self._checking:
            self._checking.cancel()

    def _check_followers(self) -> None:
        self._feed.miss_endings()
        if self._checking:
            self._checking.cancel()
        if not self._feed.is_closed:
            self._checking = asyncio.create_task(self._wake_those_behind())

    async def _wake_those_behind(self) -> None:
        threads = self._feed.followed_threads
        for start in range(0, len(threads), _PAGE):
            newest = await patiently(self._database.run, newest_ids, threads[start : start + _PAGE])
            self._feed.publish(Mark(key, last, ends_run=False) for key, last in newest.items())


def _next_in_line(items: list[Entry | Mark] | None, after: int) -> list[Entry] | None:
    """The entries that follow `after`, or None if only the log has them all."""
    if items is None:
        return None
    news: list[Entry] = []
    for item in items:
        if isinstance(item, Entry) and item.id == after + len(news) + 1:
            news.append(item)
        elif item.id > after + len(news):
            return None
    return news
