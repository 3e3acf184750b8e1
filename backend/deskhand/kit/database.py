"""The SQL database, used from async code without blocking the event loop."""

import asyncio
import secrets
import sqlite3
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from contextvars import ContextVar, copy_context
from sqlite3 import Connection as SqliteConnection
from typing import TYPE_CHECKING, Any, Concatenate, ParamSpec, TypeVar

import structlog
from sqlalchemy import URL, Connection, Engine, MetaData, Select, create_engine, event, func, select
from sqlalchemy.exc import DatabaseError, OperationalError

from deskhand.kit.database_urls import file_of, parse_database_url
from deskhand.kit.errors import DatabaseUnavailableError, InvalidInputError, SetupError, cause_of
from deskhand.kit.riders import current_rider
from deskhand.kit.schema import upgrade

if TYPE_CHECKING:
    from deskhand.kit.postgres.transactions import Transactions

P = ParamSpec("P")
T = TypeVar("T")

metadata = MetaData()

_done: ContextVar[set[str]] = ContextVar("done")
_SQLITE_IS_AWAY = sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR, sqlite3.SQLITE_BUSY
_SECONDS_BETWEEN_LOG_LINES = 30

log = structlog.get_logger()


class Database:
    def __init__(self, url: str | URL) -> None:
        self.url = parse_database_url(url) if isinstance(url, str) else url
        self.id = secrets.token_hex(6)
        """PostgreSQL shows it in the name of each connection."""
        self._engine = _open(self.url, self.id)
        self._transactions = _transactions(self._engine)
        self.is_postgres = is_postgres(self._engine)
        # With one thread, a process's transactions never collide, and commit in the order asked.
        self._worker = ThreadPoolExecutor(1, thread_name_prefix="database")

    async def run(
        self, work: Callable[Concatenate[Connection, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Run `work` in one transaction, as if there were no other.

        On PostgreSQL it is run again when it collides with another process's. So it must change
        nothing but the database: no argument, and nothing in memory, except through `once`.
        """
        return await asyncio.wrap_future(self._submit(work, *args, **kwargs))

    def run_now(
        self, work: Callable[Concatenate[Connection, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """The same, blocking: for start-up, commands and other threads."""
        return self._submit(work, *args, **kwargs).result()

    async def require_answer(self, seconds: float) -> None:
        try:
            await asyncio.wait_for(self.run(lambda db: db.scalar(select(1))), seconds)
        except TimeoutError:
            raise DatabaseUnavailableError from None

    @property
    def reruns(self) -> int:
        return self._transactions.reruns

    def close(self) -> None:
        self._worker.shutdown()
        self._transactions.close()

    def _submit(
        self, work: Callable[Concatenate[Connection, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> Future[T]:
        def transact() -> T:
            _done.set(set())
            try:
                if (rider := current_rider.get()) and rider.is_waiting:
                    return rider.ride(self._transactions.run, lambda db: work(db, *args, **kwargs))
                return self._transactions.run(lambda db: work(db, *args, **kwargs))
            except UnicodeEncodeError as error:
                # JSON can carry half of a surrogate pair, which neither database takes.
                raise InvalidInputError("bad_text", "A text is not valid Unicode.") from error

        # In the caller's context, which holds its span and the ids for its log lines.
        return self._worker.submit(copy_context().run, transact)


def once(name: str, effect: Callable[[], object]) -> None:
    """For work that must touch memory: if the work is run again, `effect` is not."""
    if name not in (done := _done.get()):
        effect()
        done.add(name)


def count_up_to(db: Connection, rows: Select[Any], most: int) -> int:
    """It reads no more than that many."""
    return db.execute(select(func.count()).select_from(rows.limit(most).subquery())).scalar_one()


def begin_writing(db: Connection) -> None:
    """For work that may run beside the server. SQLite's driver would begin at the first write."""
    if not is_postgres(db):
        db.exec_driver_sql("BEGIN IMMEDIATE")


def is_postgres(db: Connection | Engine) -> bool:
    return db.dialect.name == "postgresql"


class _SqliteTransactions:
    reruns = 0

    def __init__(self, engine: Engine) -> None:
        # Kept, since a trip to the pool costs as much as a small transaction.
        self._connection = engine.connect()
        self._quiet_until = 0.0

    def run(self, work: Callable[[Connection], T]) -> T:
        try:
            return self._transact(work)
        except OperationalError as error:
            if getattr(error.orig, "sqlite_errorcode", 0) & 0xFF not in _SQLITE_IS_AWAY:
                raise
            if time.monotonic() >= self._quiet_until:
                self._quiet_until = time.monotonic() + _SECONDS_BETWEEN_LOG_LINES
                log.error("database_unwritable", cause=str(error.orig))
            raise DatabaseUnavailableError from None

    def close(self) -> None:
        self._connection.close()
        self._connection.engine.dispose()

    def _transact(self, work: Callable[[Connection], T]) -> T:
        try:
            with self._connection.begin():
                return work(self._connection)
        except DatabaseError:
            # After a failed commit SQLAlchemy leaves this to the pool, which is never reached.
            self._connection.connection.rollback()
            raise


def _transactions(engine: Engine) -> "_SqliteTransactions | Transactions":
    if not is_postgres(engine):
        return _SqliteTransactions(engine)
    from deskhand.kit.postgres.transactions import Transactions

    return Transactions(engine)


def engine_for(url: URL, owner_id: str = "") -> Engine:
    if url.drivername != "sqlite":
        from deskhand.kit.postgres.engine import postgres_engine

        return postgres_engine(url, owner_id)
    # Parameters hold shoppers' text, which must not end up in a logged error.
    engine = create_engine(url, hide_parameters=True)
    event.listen(engine, "connect", _configure_sqlite)
    return engine


@contextmanager
def connected_to(url: URL) -> Iterator[Connection]:
    """With nothing migrated."""
    engine = engine_for(url)
    try:
        with engine.connect() as connection:
            yield connection
    finally:
        engine.dispose()


def _open(url: URL, owner_id: str) -> Engine:
    if file := file_of(url):
        # SQLite would let every user read it. It also says best why a file cannot be made.
        with suppress(OSError):
            file.touch(mode=0o600, exist_ok=False)
    engine = engine_for(url, owner_id)
    with ExitStack() as on_failure, explaining_failure():
        on_failure.callback(engine.dispose)
        with engine.connect() as connection:
            migrate(connection)
            connection.commit()
        on_failure.pop_all()
    return engine


@contextmanager
def explaining_failure() -> Iterator[None]:
    try:
        yield
    except DatabaseError as error:
        raise SetupError(f"The database cannot be opened: {cause_of(error)}.") from error


def _configure_sqlite(connection: SqliteConnection, _record: object) -> None:
    connection.execute("PRAGMA journal_mode = WAL")
    connection.execute("PRAGMA synchronous = NORMAL")
    connection.execute("PRAGMA foreign_keys = ON")
    connection.execute("PRAGMA secure_delete = ON")


def migrate(db: Connection, revision: str = "head") -> None:
    """Begins a transaction, which the caller commits."""
    if is_postgres(db):
        from deskhand.kit.postgres.engine import begin_migration

        begin_migration(db)
    else:
        # Python's driver opens no transaction for schema changes, so a crash would leave half.
        begin_writing(db)
    upgrade(db, revision)
