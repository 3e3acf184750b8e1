"""Opens a business's data folder and database, for one process at a time."""

from collections.abc import Iterator
from contextlib import closing, contextmanager

from filelock import FileLock, Timeout
from sqlalchemy import URL

from deskhand.app.site import Site
from deskhand.business.environment import Environment
from deskhand.kit.constants import first_value
from deskhand.kit.database import Database
from deskhand.kit.errors import SetupError


@contextmanager
def open_storage(site: Site, environment: Environment) -> Iterator[Database]:
    own_file = URL.create("sqlite", database=str(site.data / "deskhand.db"))
    # A demo ignores the configured database, so its sign-in can never reach real customers.
    url = own_file if site.demo else environment.database_url or own_file
    with _lock(site), closing(Database(url)) as database:
        _require_own(database, site)
        yield database


@contextmanager
def _lock(site: Site) -> Iterator[None]:
    lock = FileLock(site.data / "lock", thread_local=False)
    try:
        site.data.mkdir(mode=0o700, parents=True, exist_ok=True)
        lock.acquire(blocking=False)
    except Timeout as error:
        raise SetupError(
            f"Another Deskhand process is using {site.data}. Stop it, or give this one --data DIR."
        ) from error
    except OSError as error:
        raise SetupError(
            f"The data folder {site.data} cannot be written ({error.strerror}). Give --data DIR."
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
