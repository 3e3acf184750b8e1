"""Tells a database that is away, which is waited for, from work that it will never take."""

import asyncio
import sqlite3
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from itertools import count
from typing import Any, TypeVar

import structlog
from sqlalchemy.exc import DBAPIError

from deskhand.kit.errors import DatabaseUnavailableError, cause_of

T = TypeVar("T")

_RETRY_SECONDS = 0.5
_TRIES_TO_A_LOG_LINE = 60
_READ_ONLY = "25006"

log = structlog.get_logger()


def is_away(error: BaseException) -> bool:
    """That includes a full disk, a locked file, and a standby that is not yet promoted."""
    cause = error.orig if isinstance(error, DBAPIError) else error
    is_standby = getattr(cause, "sqlstate", None) == _READ_ONLY
    return is_standby or isinstance(cause, DatabaseUnavailableError | sqlite3.OperationalError)


@contextmanager
def passed_over_if_faulty(job: str, thread_id: str) -> Iterator[None]:
    """For one thread's part in background work, which must not hold up the rest for ever."""
    try:
        yield
    except Exception as error:
        if is_away(error):
            raise
        log.exception("thread_passed_over", job=job, thread=thread_id)


async def patiently(work: Callable[..., Awaitable[T]], *arguments: Any) -> T:
    tries = count()
    while True:
        try:
            return await work(*arguments)
        except Exception as error:
            if not is_away(error):
                raise
            if next(tries) % _TRIES_TO_A_LOG_LINE == 0:
                log.error("waiting_for_the_database", cause=cause_of(error))
        await asyncio.sleep(_RETRY_SECONDS)
