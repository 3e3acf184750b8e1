"""How many event streams shoppers may have open. Staff's are never refused."""

import os
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager

import structlog

from deskhand.business.settings import Limits
from deskhand.commerce.order_book import Asker
from deskhand.kit.seats import Seats

_FILES_FOR_OTHER_WORK = 500

log = structlog.get_logger()


class StreamSeats:
    def __init__(self, limits: Limits) -> None:
        most, in_all = limits.streams_per_visitor, _within_open_files(limits.streams)
        own = f"This visitor already has {most:,} streams open. Close one first."
        self._answers, self._feeds = Seats(most, own), Seats(most, own)
        self._by_address = Seats((in_all + 1) // 2, "This address has too many streams open.")
        self._in_all = Seats(in_all, "The server has too many streams open. Try again shortly.")

    def for_an_answer(self, asker: Asker) -> AbstractContextManager[None]:
        """Apart from the feeds, so that idle followers never keep a question from its answer."""
        return self._answers.holding(asker.visitor.owner_key)

    @contextmanager
    def for_a_feed(self, asker: Asker) -> Iterator[None]:
        with (
            self._feeds.holding(asker.visitor.owner_key),
            self._by_address.holding(asker.address),
            self._in_all.holding(),
        ):
            yield


def _within_open_files(streams: int) -> int:
    """Each is an open file. A process that ran out could accept no request and call no model."""
    files = os.sysconf("SC_OPEN_MAX") if hasattr(os, "sysconf") else -1
    if files < 0:
        return streams
    room = max(files - _FILES_FOR_OTHER_WORK, files // 2)
    if files < streams:
        log.warning("few_open_files", open_files=files, streams=room, remedy="Raise `ulimit -Hn`.")
    return min(streams, room)
