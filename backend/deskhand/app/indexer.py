"""Keeps an index filled while serving. In its own thread, a slow embedder delays no price."""

from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from threading import Event

import structlog

from deskhand.app import indexing
from deskhand.kit.background import Background
from deskhand.kit.errors import SetupError
from deskhand.knowledge.search.index import SearchIndex
from deskhand.knowledge.search.store import Store

_SECONDS_BETWEEN_TRIES = 15.0

log = structlog.get_logger()


@dataclass
class Job:
    index: SearchIndex
    tried: Event = field(default_factory=Event)
    """Set once the index is filled, or cannot be for now."""
    in_use: Event = field(default_factory=Event)
    """Until then, the index before it still needs its own points."""
    is_filled: bool = False
    is_done: bool = False


class Indexer:
    def __init__(self, name: str, store: Store, filled: SearchIndex) -> None:
        self._name = name
        self._store = store
        self._background = Background(f"{name} indexer")
        self._job = Job(filled, is_filled=True, is_done=True)
        self._job.tried.set()
        self._job.in_use.set()

    @property
    def is_behind(self) -> bool:
        return not self._job.is_filled

    def running(self) -> AbstractContextManager[None]:
        return self._background.running(self._work)

    def turn_to(self, index: SearchIndex) -> Job | None:
        """Whatever was being indexed is given up. None if this is that very index."""
        if index is self._job.index:
            return None
        self._job = job = Job(index)
        self._background.wake()
        return job

    def _work(self) -> None:
        while self._background.pause(_SECONDS_BETWEEN_TRIES):
            if not self._job.is_done or self._store.is_lost:
                self._attempt(self._job)

    def _attempt(self, job: Job) -> None:
        job.is_done = False
        try:
            job.is_filled = indexing.fill(
                self._name, job.index, lambda: self._job is not job or self._background.is_stopping
            )
            if job.is_filled:
                job.tried.set()
                job.in_use.wait()
                job.index.prune()
                job.is_done = True
        except SetupError as error:
            log.warning("indexing_failed", cause=error.message)
        except Exception:
            log.exception("indexing_failed")
        job.tried.set()
