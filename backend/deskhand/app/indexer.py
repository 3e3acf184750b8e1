"""Keeps an index filled while serving. In its own thread, a slow embedder delays no price."""

from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from threading import Event

import structlog

from deskhand.app import indexing
from deskhand.app.index_sharing import IndexSharing
from deskhand.kit.background import Background
from deskhand.kit.errors import DeskhandError
from deskhand.knowledge.search.index import SearchIndex

_SECONDS_BETWEEN_TRIES = 15.0
# About what the built-in model embeds.
_TEXTS_A_SECOND = 100

log = structlog.get_logger()


@dataclass
class Job:
    index: SearchIndex
    tried: Event = field(default_factory=Event)
    """Set once the index is filled, or cannot be soon."""
    in_use: Event = field(default_factory=Event)
    """Until then, the index before it still needs its own points."""
    is_filled: bool = False
    is_done: bool = False


class Indexer:
    def __init__(self, name: str, filled: SearchIndex, sharing: IndexSharing) -> None:
        self._name = name
        self._sharing = sharing
        self._is_doubted = False
        self._background = Background(f"{name} indexer")
        self._job = Job(filled, is_filled=True, is_done=True)
        self._job.tried.set()
        self._job.in_use.set()

    @property
    def is_behind(self) -> bool:
        return not self._job.is_filled

    def running(self) -> AbstractContextManager[None]:
        return self._background.running(self._work)

    def turn_to(self, index: SearchIndex, patience: float) -> Job | None:
        """Whatever was being indexed is given up. None if this is that very index."""
        if index is self._job.index:
            return None
        job = Job(index)
        if index.count_beyond(self._job.index) > patience * _TEXTS_A_SECOND:
            job.tried.set()  # Waiting for it would only hold back the new prices.
        self._job = job
        self._background.wake()
        return job

    def check_again(self) -> None:
        """A shared index may have lost points, or have some that nobody needs any more."""
        self._is_doubted = True
        self._background.wake()

    def _work(self) -> None:
        while self._background.pause(_SECONDS_BETWEEN_TRIES):
            if not self._job.is_done or self._is_doubted or self._job.index.store.is_lost:
                self._is_doubted = False
                self._attempt(self._job)

    def _attempt(self, job: Job) -> None:
        def is_given_up() -> bool:
            return self._job is not job or self._background.is_stopping

        job.is_done = False
        try:
            with self._sharing.turn_to_fill(self._name, job.index, is_given_up):
                job.is_filled = indexing.fill(self._name, job.index, is_given_up)
            if job.is_filled:
                job.tried.set()
                job.in_use.wait()
                self._sharing.prune(self._name, job.index)
                job.is_done = True
        except DeskhandError as error:
            log.warning("indexing_failed", cause=error.message)
        except Exception:
            log.exception("indexing_failed")
        job.tried.set()
