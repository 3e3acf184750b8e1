"""Opens a business's data folder and database."""

from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass, field
from pathlib import Path

import structlog
from filelock import FileLock, Timeout
from sqlalchemy import URL

from deskhand.app.site import Site
from deskhand.business.environment import Environment
from deskhand.kit.constants import first_value
from deskhand.kit.database import Database, connected_to, explaining_failure
from deskhand.kit.database_urls import file_of, parse_database_url, sqlite_url
from deskhand.kit.errors import SetupError
from deskhand.kit.replicas import Replicas, any_is_connected, replicas_of
from deskhand.kit.schema import is_outdated

log = structlog.get_logger()


@dataclass(frozen=True)
class Storage:
    database: Database
    is_keeper: bool
    """One process at a time keeps the stored readings and the index. Others change neither."""
    own_index: Path | None = None
    """A trial's, which takes the place of any that the settings name."""
    replicas: Replicas = field(default_factory=Replicas)


@contextmanager
def server_storage(site: Site, environment: Environment) -> Iterator[Storage]:
    url = database_url(site, environment)
    with ExitStack() as stack:
        for path in server_locks(site, url):
            if not take_lock(stack, path):
                raise SetupError(
                    f"Another Deskhand process holds {path}. "
                    "Stop it, or give this one data of its own."
                )
        if not take_lock(stack, site.data / "keeper.lock"):
            log.info("waiting_for_another_command_to_end", data=str(site.data))
            take_lock(stack, site.data / "keeper.lock", blocking=True)
        database = _open_own(stack, url, site, is_server=True)
        replicas = replicas_of(database, environment.replica_timeout)
        yield Storage(database, is_keeper=True, replicas=replicas)


@contextmanager
def command_storage(site: Site, environment: Environment) -> Iterator[Storage]:
    """For a command that may run beside the server."""
    url = database_url(site, environment)
    with ExitStack() as stack:
        is_keeper = take_lock(stack, site.data / "keeper.lock")
        yield Storage(_open_own(stack, url, site), is_keeper)


@contextmanager
def reader_storage(site: Site, environment: Environment) -> Iterator[Storage]:
    """Never the keeper, so that a server can start however long this is open."""
    url = database_url(site, environment)
    with ExitStack() as stack:
        make_folder(site.data)
        yield Storage(_open_own(stack, url, site), is_keeper=False)


def database_url(site: Site, environment: Environment) -> URL:
    # A demo ignores the configured stores, so its sign-in can never reach real customers.
    if site.demo or not environment.database_url:
        return sqlite_url(default_database_file(site))
    return parse_database_url(environment.database_url)


def default_database_file(site: Site) -> Path:
    return site.data / "deskhand.db"


def may_exist(url: URL) -> bool:
    file = file_of(url)
    return file is None or file.exists()


def server_locks(site: Site, url: URL) -> list[Path]:
    # A file gets its own lock, since two data folders can be given the same one.
    file = file_of(url)
    return [site.data / "server.lock", *([file.with_name(f"{file.name}.lock")] if file else [])]


def is_locked_by_a_server(site: Site, url: URL) -> bool:
    with ExitStack() as stack:
        return not all(take_lock(stack, path) for path in server_locks(site, url))


def hold_every_lock(stack: ExitStack, site: Site, url: URL) -> None:
    for path in (*server_locks(site, url), site.data / "keeper.lock"):
        if not take_lock(stack, path):
            raise SetupError(f"Another Deskhand process holds {path}. Stop it first.")


def take_lock(stack: ExitStack, path: Path, *, blocking: bool = False) -> bool:
    lock = FileLock(path, thread_local=False)
    make_folder(path.parent)
    try:
        stack.enter_context(lock.acquire(blocking=blocking))
    except Timeout:
        return False
    except OSError as error:
        raise _unwritable(path.parent, error) from error
    return True


def make_folder(folder: Path) -> None:
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise _unwritable(folder, error) from error


def _unwritable(folder: Path, error: OSError) -> SetupError:
    return SetupError(f"The folder {folder} cannot be written ({error.strerror}). Give --data DIR.")


def _open_own(stack: ExitStack, url: URL, site: Site, *, is_server: bool = False) -> Database:
    # On SQLite a server has the locks already, so there is no other.
    if may_exist(url) and not (is_server and file_of(url)) and _has_older_server(site, url):
        raise SetupError(
            "An older Deskhand is serving from this database, and would fail once it was "
            "upgraded. Stop every older server first. Nothing was changed."
        )
    database = stack.enter_context(closing(Database(url)))
    require_own(database, site)
    return database


def _has_older_server(site: Site, url: URL) -> bool:
    with explaining_failure(), connected_to(url) as db:
        if not is_outdated(db):
            return False
        return is_locked_by_a_server(site, url) if file_of(url) else any_is_connected(db)


def require_own(database: Database, site: Site) -> None:
    owner = database.run_now(first_value, "business", site.key)
    if owner == site.key:
        return
    kind, _, name = owner.partition(":")
    renamed = f' If it is this one renamed, add id = "{name}" to deskhand.toml.'
    place = "DESKHAND_DATABASE_URL" if database.is_postgres else "--data DIR"
    raise SetupError(
        f'This database belongs to another {kind}, "{name}". Give this one its own {place}.'
        + (renamed if kind == "business" and not site.demo else "")
    )
