"""Brings the index in line with a shop."""

import time
from collections.abc import Callable

import structlog

from deskhand.agents.shop import Shop
from deskhand.knowledge.search.index import SearchIndex

_SECONDS_BETWEEN_REPORTS = 2

log = structlog.get_logger()


def fill(name: str, index: SearchIndex, should_stop: Callable[[], bool] = lambda: False) -> bool:
    """Embeds what is new, and tells whether it got to the end. What is done is kept."""
    began = reported = time.monotonic()
    for done, total in index.fill():
        if should_stop():
            return False
        now = time.monotonic()
        if done == total or now - reported >= _SECONDS_BETWEEN_REPORTS:
            left, reported = round((now - began) * (total - done) / done), now
            log.info("indexing", index=name, done=done, of=total, seconds_left=left)
    return True


def indexes_of(shop: Shop) -> dict[str, SearchIndex]:
    return {"articles": shop.help.index, "products": shop.products.index}
