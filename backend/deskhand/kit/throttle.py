"""A limit on how often something may happen, counted separately for each key."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol, TypeVar

from sqlalchemy import Connection

from deskhand.kit.database import Database, once
from deskhand.kit.errors import RateLimitedError
from deskhand.kit.hits import StoredCounts, salt_of
from deskhand.kit.rates import CountsInMemory, Rate
from deskhand.kit.riders import without_rider

T = TypeVar("T")


class Counts(Protocol):
    def wait(self, rate: Rate, key: str) -> int:
        """Seconds until there is room for one more, or 0."""

    def take(self, rate: Rate, key: str) -> int:
        """The same, and if there is room it counts one."""

    def forget(self, rate: Rate, key: str) -> None: ...


class Counter:
    """It counts in the database where replicas may share that, and otherwise in memory."""

    def __init__(self, database: Database | None = None) -> None:
        self._shared = database if database and database.is_postgres else None
        self._salt = self._shared.run_now(salt_of) if self._shared else ""
        self._own = CountsInMemory()

    async def run(self, work: Callable[[Counts], T]) -> T:
        """As one step, which no other count interrupts and no later failure undoes."""
        if self._shared is None:
            return work(self._own)
        with without_rider():  # A try that is counted is not yet a deed that is done.
            return await self._shared.run(lambda db: work(StoredCounts(db, self._salt)))

    def run_in(self, db: Connection, name: str, work: Callable[[Counts], None]) -> None:
        """Within a transaction. However often that is run, it counts once. If it is undone, the
        count in memory still stands."""
        if self._shared:
            work(StoredCounts(db, self._salt))
        once(name, lambda: work(self._own))


@dataclass(frozen=True)
class Throttle:
    counter: Counter
    name: str
    rate: Rate

    async def admit(self, key: str, refusal: str) -> None:
        await self.counter.run(lambda counts: self._admit(counts, key, refusal))

    def admit_in(self, db: Connection, key: str, refusal: str) -> None:
        self.counter.run_in(db, self.name, lambda counts: self._admit(counts, key, refusal))

    async def forget(self, key: str) -> None:
        await self.counter.run(lambda counts: counts.forget(self.rate, f"{self.name} {key}"))

    def _admit(self, counts: Counts, key: str, refusal: str) -> None:
        if wait := counts.take(self.rate, f"{self.name} {key}"):
            raise RateLimitedError(refusal, retry_after=wait)
