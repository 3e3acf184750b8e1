"""Puts a backup in the place of a database: all of it, or nothing."""

import sqlite3
from contextlib import ExitStack, closing
from pathlib import Path

from sqlalchemy import URL, Connection, inspect

from deskhand.app.moving import fill_postgres, is_used_by_others
from deskhand.app.site import Site
from deskhand.app.storage import default_database_file, hold_every_lock
from deskhand.audit.trail import record
from deskhand.identity.staff_links import links
from deskhand.identity.staff_sessions import sessions
from deskhand.inbox.word_index import WORD_INDEX
from deskhand.kit.backup_files import draft_beside, move_into_place, unpack
from deskhand.kit.constants import constants, stored_value
from deskhand.kit.database import Database
from deskhand.kit.database_urls import file_of, place_of, sqlite_url
from deskhand.kit.errors import SetupError
from deskhand.kit.postgres.copying import count_rows, table_names
from deskhand.kit.replicas import replicas
from deskhand.kit.snapshots import snapshot_of

_REMEDY = "Add --replace to lose all that it holds."
_IN_USE = "A Deskhand process is using the database. Stop every one first."


def restore(site: Site, backup: Path, url: URL, *, replace: bool) -> None:
    file = file_of(url)
    with ExitStack() as stack:
        hold_every_lock(stack, site, url)
        if not file and is_used_by_others(url):
            raise SetupError(_IN_USE)
        _require_own(_present_owner(url), site, f"The database {place_of(url)}")
        draft = stack.enter_context(draft_beside(file or default_database_file(site)))
        unpack(backup, draft)
        with closing(Database(sqlite_url(draft))) as migrated:
            migrated.run_now(_make_ready, site, backup)
        if file:
            _replace_file(draft, file, replace=replace)
        else:
            with snapshot_of(sqlite_url(draft)) as source:
                fill_postgres(site, source, url, _REMEDY, replace=replace)


def _owner(db: Connection) -> str | None:
    return stored_value(db, "business") if inspect(db).has_table(constants.name) else None


def _present_owner(url: URL) -> str | None:
    try:
        with snapshot_of(url) as db:
            return _owner(db)
    except SetupError:
        if file_of(url):  # One that is missing or damaged is what a restore is for.
            return None
        raise


def _require_own(owner: str | None, site: Site, what: str) -> None:
    if owner and owner != site.key:
        kind, _, name = owner.partition(":")
        raise SetupError(f'{what} is of another {kind}, "{name}". Nothing was changed.')


def _make_ready(db: Connection, site: Site, backup: Path) -> None:
    _require_own(_owner(db), site, str(backup))
    # A session that has since been ended, or a link that has been used, must not work again.
    for table in (sessions, links, replicas):
        db.execute(table.delete())
    record(db, "restore", backup.name)


def _replace_file(draft: Path, file: Path, *, replace: bool) -> None:
    if file.exists() and not replace:
        _require_empty(file)
    if file.exists():
        _fold_in_log(file)
    # The old file's log would be played into the new one.
    for suffix in ("-wal", "-shm"):
        file.with_name(file.name + suffix).unlink(missing_ok=True)
    move_into_place(draft, file)


def _fold_in_log(file: Path) -> None:
    """So it is whole if the move fails. SQLite refuses while anyone else has the file open."""
    try:
        with closing(sqlite3.connect(file, timeout=0)) as db:
            db.execute("PRAGMA journal_mode = DELETE")
    except sqlite3.DatabaseError as error:
        if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
            raise SetupError(_IN_USE) from error


def _require_empty(file: Path) -> None:
    try:
        with snapshot_of(sqlite_url(file)) as db:
            # `deskhand check` leaves a constant, and the word index always has rows of its own.
            names = (n for n in table_names(db) if not n.startswith((constants.name, WORD_INDEX)))
            is_used = any(count_rows(db, name) for name in names)
    except SetupError as error:
        raise SetupError(f"{error.message} {_REMEDY}") from error
    if is_used:
        raise SetupError(f"The database {file} is not empty. Nothing was changed. {_REMEDY}")
