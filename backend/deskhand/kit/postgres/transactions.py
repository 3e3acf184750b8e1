"""Transactions that behave as if no replica ran beside this one, and that outlive a connection."""

import random
import time
from collections.abc import Callable
from typing import TypeVar

import psycopg
import structlog
from psycopg import errors
from sqlalchemy import Connection, Engine
from sqlalchemy.exc import DBAPIError

from deskhand.kit.errors import (
    DatabaseUnavailableError,
    TooLargeError,
    UnknownOutcomeError,
    cause_of,
)

T = TypeVar("T")

_MOST_TRIES = 20
_FIRST_PAUSE, _LONGEST_PAUSE = 0.002, 0.1
_SECONDS_BETWEEN_CONNECTS = 1

log = structlog.get_logger()


class Transactions:
    """For one thread."""

    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._down_until = 0.0
        self.reruns = 0

    def run(self, work: Callable[[Connection], T]) -> T:
        tries = 1
        while True:
            try:
                return self._once(work)
            except DBAPIError as error:
                _raise_unless_worth_another_try(error, tries)
            self.reruns += 1
            time.sleep(random.uniform(0, min(_FIRST_PAUSE * 2**tries, _LONGEST_PAUSE)))
            tries += 1

    def close(self) -> None:
        self._engine.dispose()

    def _once(self, work: Callable[[Connection], T]) -> T:
        with self._connect() as db, db.begin() as transaction:
            result = work(db)
            try:
                transaction.commit()
            except DBAPIError as error:
                if error.connection_invalidated:
                    log.error("commit_outcome_unknown", cause=cause_of(error))
                    raise UnknownOutcomeError from None
                raise
            return result

    def _connect(self) -> Connection:
        # Otherwise each queued transaction would wait out a timeout of its own.
        if time.monotonic() < self._down_until:
            raise DatabaseUnavailableError
        try:
            connection = self._engine.connect()
        except DBAPIError as error:
            if not self._down_until:
                log.error("database_unreachable", cause=cause_of(error))
            self._down_until = time.monotonic() + _SECONDS_BETWEEN_CONNECTS
            raise DatabaseUnavailableError from None
        if self._down_until:
            log.info("database_reachable_again")
            self._down_until = 0
        return connection


def _raise_unless_worth_another_try(error: DBAPIError, tries: int) -> None:
    cause = error.orig
    if isinstance(cause, errors.UniqueViolation) and tries < 3:
        return  # If it was a lost race, the work now sees the winner's row.
    is_collision = isinstance(cause, errors.SerializationFailure | errors.DeadlockDetected)
    if (is_collision and tries < _MOST_TRIES) or (error.connection_invalidated and tries < 3):
        return
    if isinstance(cause, errors.ProgramLimitExceeded):
        raise TooLargeError("id_too_long", "An id is too long for the database's index.") from None
    if isinstance(cause, psycopg.OperationalError) or error.connection_invalidated:
        log.error("transaction_given_up", cause=cause_of(error), tries=tries)
        raise DatabaseUnavailableError from None
    raise error
