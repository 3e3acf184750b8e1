"""Keeps each file's last good reading in the database, so a broken export loses nothing."""

import hashlib
from importlib.metadata import version
from pathlib import Path

from sqlalchemy import JSON, Column, Connection, String, Table, Text, select

from deskhand.app.records import FileKind, Records, T, read_records
from deskhand.kit.database import metadata
from deskhand.kit.errors import SetupError
from deskhand.kit.imports import Imported, UnreadableFileError

imported_files = Table(
    "imported_files",
    metadata,
    Column("path", String, primary_key=True),
    Column("fingerprint", String, nullable=False),
    Column("records", Text, nullable=False),
    Column("problems", JSON, nullable=False),
)


def sync_records(db: Connection, folder: Path) -> Records:
    present: set[str] = set()

    def read(kind: FileKind[T], path: Path, name: str) -> Imported[T]:
        present.add(name)
        return _read(db, kind, path, name)

    records = read_records(folder, read)
    for name in set(db.scalars(select(imported_files.c.path))) - present:
        db.execute(imported_files.delete().where(imported_files.c.path == name))
    return records


def _read(db: Connection, kind: FileKind[T], path: Path, name: str) -> Imported[T]:
    adapter = kind.adapter
    this_file = imported_files.c.path == name
    stored = db.execute(select(imported_files).where(this_file)).first()
    try:
        fingerprint = _fingerprint(path)
        if stored and stored.fingerprint == fingerprint:
            return Imported(adapter.validate_json(stored.records), stored.problems)
        imported = kind.read(path)
        if stored and imported.problems and not imported.records:
            raise UnreadableFileError(f"no row can be used ({imported.problems[0]})")
    except (UnreadableFileError, OSError) as error:
        if stored is None:
            # Serving without it would tell shoppers that its products do not exist.
            raise SetupError(f"{path} cannot be read: {error}. Fix it or move it away.") from error
        problem = f"{error}; its last good version is used instead"
        return Imported(adapter.validate_json(stored.records), [problem])
    db.execute(imported_files.delete().where(this_file))
    db.execute(
        imported_files.insert().values(
            path=name,
            fingerprint=fingerprint,
            records=adapter.dump_json(imported.records, exclude_defaults=True).decode(),
            problems=imported.problems,
        )
    )
    return imported


def _fingerprint(path: Path) -> str:
    """A newer Deskhand may read the same bytes better."""
    with path.open("rb") as file:
        return f"{version('deskhand')}:{hashlib.file_digest(file, 'sha256').hexdigest()}"
