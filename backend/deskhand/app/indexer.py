"""Keeps the index filled while serving. In its own thread, a slow embedder delays no price."""

from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from threading import Event

import structlog

from deskhand.agents.shop import Shop
from deskhand.app import indexing
from deskhand.app.engines import Engines
from deskhand.kit.background import Background
from deskhand.kit.errors import SetupError

_SECONDS_BETWEEN_TRIES = 15.0

log = structlog.get_logger()


@dataclass
class Job:
    shop: Shop
    filled: Event = field(default_factory=Event)
    in_use: Event = field(default_factory=Event)
    """Until then, the shop before it still needs its own points."""
    is_done: bool = False


class Indexer:
    def __init__(self, engines: Engines, indexed: Shop) -> None:
        self._engines = engines
        self._background = Background("indexer")
        self._job = Job(indexed, is_done=True)
        self._job.in_use.set()

    def running(self) -> AbstractContextManager[None]:
        return self._background.running(self._work)

    def turn_to(self, shop: Shop) -> Job:
        """Whatever was being indexed is given up."""
        self._job = job = Job(shop)
        self._background.wake()
        return job

    def _work(self) -> None:
        while self._background.pause(_SECONDS_BETWEEN_TRIES):
            if not self._job.is_done or any(engine.store.is_lost for engine in self._engines):
                self._attempt(self._job)

    def _attempt(self, job: Job) -> None:
        job.is_done = False
        try:
            if indexing.fill(
                job.shop, lambda: self._job is not job or self._background.is_stopping
            ):
                job.filled.set()
                job.in_use.wait()
                indexing.prune(job.shop)
                job.is_done = True
        except SetupError as error:
            log.warning("indexing_failed", cause=error.message)
        except Exception:
            log.exception("indexing_failed")
