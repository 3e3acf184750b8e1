"""Throw-away copies of an installation that is built once a day, in the user's cache folder."""

import hashlib
import shutil
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import replace
from datetime import UTC, datetime
from enum import StrEnum
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import typer
from filelock import FileLock

from benchmarks.wide.business import Size, write_business
from benchmarks.wide.history import write_history
from benchmarks.wide.installation import Installation
from benchmarks.wide.server import serving
from deskhand.app.site import cache_folder
from deskhand.kit.database import Database
from tests.support import postgres

# The tests' support has no type annotations.
_postgres: Any = postgres
_RECIPE = "words.toml", "text.py", "business.py", "history.py"


class Engine(StrEnum):
    SQLITE = "SQLite"
    POSTGRES = "PostgreSQL"


@contextmanager
def installed(size: Size, engine: Engine = Engine.SQLITE) -> Iterator[Installation]:
    """Indexed, and with its history filed, counted and grouped. The caller may change it."""
    with ExitStack() as stack:
        copy = Installation(size, Path(stack.enter_context(TemporaryDirectory(prefix="wide-"))))
        shutil.copytree(_built(size), copy.root, dirs_exist_ok=True)
        if engine is Engine.POSTGRES:
            server = stack.enter_context(_postgres.running_postgres())
            copy = replace(copy, postgres_url=server.new_database())
            copy.run("copy-to-postgres")
        yield copy


def _built(size: Size) -> Path:
    """Orders and conversations are dated from today, so an earlier day's builds are deleted."""
    today = cache_folder() / "benchmarks" / str(datetime.now(UTC).date())
    today.mkdir(parents=True, exist_ok=True)
    for earlier in set(today.parent.iterdir()) - {today}:
        shutil.rmtree(earlier, ignore_errors=True)
    recipe = b"".join(Path(__file__).with_name(name).read_bytes() for name in _RECIPE)
    kept = today / hashlib.sha256(recipe + repr(size).encode()).hexdigest()[:12]
    with FileLock(kept.with_suffix(".lock")):
        if not kept.exists():
            with TemporaryDirectory(dir=today) as scratch:
                _build(Installation(size, Path(scratch) / "new"))
                (Path(scratch) / "new").rename(kept)
    return kept


def _build(installation: Installation) -> None:
    typer.echo(f"Building {installation.size}, once for today…", err=True)
    write_business(installation.folder, installation.size)
    installation.data.mkdir()
    with closing(Database(installation.database_url)) as database:
        write_history(database, installation.size)
    with serving(installation) as served:
        served.settle()
