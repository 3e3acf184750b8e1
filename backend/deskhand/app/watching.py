"""Notices when a business's files change. It polls, since mounted folders send no events."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from threading import Event, Thread

import structlog

from deskhand.agents.routing.examples import INTENTS_FILE
from deskhand.app.files import files_in
from deskhand.app.records import ARTICLES, CATALOG, ORDERS
from deskhand.business.settings import SETTINGS_FILE
from deskhand.kit.clock import today
from deskhand.kit.errors import SetupError

_SECONDS_BETWEEN_LOOKS = 1.0
_MOST_SHARE_OF_A_CORE = 0.01
_LOOKS_BEFORE_RETRYING = 15

log = structlog.get_logger()


class Watcher:
    def __init__(self, folder: Path) -> None:
        """Made before the files are first read, so that no change falls in between."""
        self.stopping = Event()
        self._folder = folder
        self._applied: object = self._look()

    @contextmanager
    def calling(self, apply: Callable[[], None]) -> Iterator[None]:
        """Calls `apply`, in a thread, once changed files have stopped changing."""
        thread = Thread(target=self._watch, args=[apply], name="watcher")
        thread.start()
        try:
            yield
        finally:
            self.stopping.set()
            thread.join()

    def _watch(self, apply: Callable[[], None]) -> None:
        previous, failed, wait = self._applied, None, 0
        for seen in self._looks():
            wait = wait - 1 if seen == failed else 0
            if seen is not None and seen == previous and seen != self._applied and wait <= 0:
                self._applied, failed = (seen, None) if _succeeds(apply) else (None, seen)
                wait = _LOOKS_BEFORE_RETRYING
            previous = seen

    def _looks(self) -> Iterator[object]:
        cost = 0.0
        while not self.stopping.wait(max(_SECONDS_BETWEEN_LOOKS, cost / _MOST_SHARE_OF_A_CORE)):
            began = time.thread_time()
            seen = self._look()
            cost = time.thread_time() - began
            yield seen

    def _look(self) -> object:
        """None while files are being moved, or the whole folder is away."""
        with suppress(OSError):
            (self._folder / SETTINGS_FILE).stat()
            paths = [*self._folder.glob(INTENTS_FILE)]
            for kind in (CATALOG, ARTICLES, ORDERS):
                paths += files_in(self._folder, kind.folder).values()
            stats = ((path, path.stat()) for path in paths)
            # With the date, since a sale can end while its file stays the same.
            return today(), [(path, s.st_size, s.st_mtime_ns, s.st_ctime_ns) for path, s in stats]
        return None


def _succeeds(apply: Callable[[], None]) -> bool:
    try:
        apply()
    except SetupError as error:
        log.warning("sync_failed", cause=error.message)
    except Exception:
        log.exception("sync_failed")
    else:
        return True
    return False
