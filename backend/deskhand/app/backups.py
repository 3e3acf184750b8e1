"""Backs up a database as it is at one moment, while it is in use."""

import sqlite3
from pathlib import Path

from sqlalchemy import (
    JSON,
    URL,
    Connection,
    MetaData,
    Table,
    Text,
    cast,
    column,
    inspect,
    select,
    table,
)
from sqlalchemy.exc import DatabaseError

from deskhand.app.storage import may_exist
from deskhand.audit.trail import record, trail
from deskhand.inbox.word_index import WORD_INDEX, copy_words
from deskhand.kit.backup_files import check, draft_beside, pack
from deskhand.kit.database import connected_to, explaining_failure, migrate
from deskhand.kit.database_urls import file_of, place_of, sqlite_url
from deskhand.kit.errors import SetupError, cause_of
from deskhand.kit.schema import VERSION_TABLE, revision_of
from deskhand.kit.snapshots import snapshot_of

_ROWS_AT_ONCE = 200


def back_up(url: URL, backup: Path) -> None:
    """Nothing is migrated, so it can be made just before an upgrade."""
    if not may_exist(url):
        raise SetupError(f"There is no database at {place_of(url)}. Give --data DIR.")
    if backup.exists():
        raise SetupError(f"{backup} exists already. Give each backup a name of its own.")
    with draft_beside(backup) as copy:
        try:
            (_copy_sqlite if file_of(url) else _copy_postgres)(url, copy)
            check(copy)
        except (DatabaseError, sqlite3.DatabaseError) as error:
            raise SetupError(
                f"No backup was made of {place_of(url)}: {cause_of(error)}."
            ) from error
        pack(copy, backup)
    with explaining_failure(), connected_to(url) as db:
        if inspect(db).has_table(trail.name):
            record(db, "backup", backup.name)
        db.commit()


def _copy_sqlite(url: URL, copy: Path) -> None:
    """It leaves out free pages, and what they held."""
    with connected_to(url) as source:
        source.exec_driver_sql("VACUUM INTO ?", (str(copy.resolve()),))


def _copy_postgres(url: URL, copy: Path) -> None:
    with snapshot_of(url) as source, connected_to(sqlite_url(copy)) as target:
        if not (revision := revision_of(source)):
            raise SetupError(f"No backup was made of {place_of(url)}: Deskhand has never used it.")
        with explaining_failure():
            migrate(target, revision)
        tables = MetaData()
        tables.reflect(
            target, only=lambda name, _: not name.startswith((WORD_INDEX, VERSION_TABLE))
        )
        for each in tables.sorted_tables:
            _copy_rows(source, target, each)
        copy_words(source, target)
        target.commit()


def _copy_rows(source: Connection, target: Connection, of: Table) -> None:
    """JSON goes as its text, which keeps null apart from NULL."""
    columns = (cast(c, Text).label(c.name) if isinstance(c.type, JSON) else c for c in of.columns)
    insert = str(table(of.name, *map(column, of.columns.keys())).insert().compile(target))
    rows = source.execute(select(*columns).execution_options(yield_per=_ROWS_AT_ONCE))
    for some in rows.partitions():
        target.exec_driver_sql(insert, list(map(tuple, some)))
