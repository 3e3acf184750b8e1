"""A database as it was at one moment, only to be read."""

from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy import URL, Connection, Engine, create_engine
from sqlalchemy.exc import DatabaseError

from deskhand.kit.database import engine_for, is_postgres
from deskhand.kit.database_urls import file_of, place_of
from deskhand.kit.errors import SetupError, cause_of


@contextmanager
def snapshot_of(url: URL) -> Iterator[Connection]:
    """It is not migrated: an older server may be using it."""
    engine = _engine(url)
    try:
        with engine.connect() as connection:
            _begin(connection)
            yield connection
    except DatabaseError as error:
        raise SetupError(
            f"The database {place_of(url)} cannot be read: {cause_of(error)}."
        ) from error
    finally:
        engine.dispose()


def _engine(url: URL) -> Engine:
    if file := file_of(url):
        options = {"mode": "ro", "uri": "true"}
        return create_engine(URL.create("sqlite", database=file.resolve().as_uri(), query=options))
    return engine_for(url)


def _begin(db: Connection) -> None:
    if is_postgres(db):
        from deskhand.kit.postgres.engine import lift_timeouts

        db.execution_options(isolation_level="REPEATABLE READ", postgresql_readonly=True)
        lift_timeouts(db)
    else:
        db.exec_driver_sql("BEGIN")
