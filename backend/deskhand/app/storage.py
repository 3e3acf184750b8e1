"""Opens a business's data folder and database, for one process at a time."""

from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from filelock import FileLock, Timeout
from sqlalchemy import URL

from deskhand.app.site import Site
from deskhand.business.environment import Environment
from deskhand.kit.constants import first_value
from deskhand.kit.database import Database
from deskhand.kit.errors import SetupError


@contextmanager
def open_storage(site: Site, environment: Environment) -> Iterator[Database]:
    file = database_file(site, environment)
    with ExitStack() as stack:
        # The database gets its own lock, since two data folders can be given the same one.
        for lock in (site.data / "lock", file.with_name(f"{file.name}.lock")):
            stack.enter_context(_lock(lock))
        database = stack.enter_context(closing(Database(URL.create("sqlite", database=str(file)))))
        _require_own(database, site)
        yield database


def database_file(site: Site, environment: Environment) -> Path:
    # A demo ignores the configured stores, so its sign-in can never reach real customers.
    if site.demo or not (environment.database_url or environment.qdrant_url):
        return site.data / "deskhand.db"
    if environment.qdrant_url:
        raise SetupError("A Qdrant server is not supported: unset DESKHAND_QDRANT_URL.")
    scheme, _, path = str(environment.database_url).partition(":///")
    if scheme != "sqlite" or path in ("", ":memory:"):
        raise SetupError(
            "DESKHAND_DATABASE_URL must name an SQLite file, as sqlite:///shop.db does."
        )
    return Path(path)


@contextmanager
def _lock(path: Path) -> Iterator[None]:
    lock = FileLock(path, thread_local=False)
    try:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        lock.acquire(blocking=False)
    except Timeout as error:
        raise SetupError(
            f"Another Deskhand process holds {path}. Stop it, or give this one data of its own."
        ) from error
    except OSError as error:
        raise SetupError(
            f"The folder {path.parent} cannot be written ({error.strerror}). Give --data DIR."
        ) from error
    try:
        yield
    finally:
        lock.release()


def _require_own(database: Database, site: Site) -> None:
    owner = database.run_now(first_value, "business", site.key)
    if owner == site.key:
        return
    kind, _, name = owner.partition(":")
    renamed = f' If it is this one renamed, add id = "{name}" to deskhand.toml.'
    raise SetupError(
        f'This database belongs to another {kind}, "{name}". Give this one its own --data DIR.'
        + (renamed if kind == "business" and not site.demo else "")
    )
