"""`deskhand keys create`, `list` and `revoke`."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from typing import TYPE_CHECKING, Annotated, Any

import typer

from deskhand.cli.options import AsJson, Data, DemoName, FolderOrDemo, site_for
from deskhand.kit.errors import DeskhandError, SetupError

if TYPE_CHECKING:
    from deskhand.app.site import Site
    from deskhand.identity.api_keys import ListedKey
    from deskhand.kit.database import Database


def create(
    name: Annotated[str, typer.Option(help="Who or what will use it.")],
    scope: Annotated[
        list[str], typer.Option(help="mcp:catalog, mcp:orders or a2a. Repeat it for several.")
    ],
    folder: FolderOrDemo = None,
    demo: DemoName = None,
    data: Data = None,
    as_json: AsJson = False,
) -> None:
    """Make a key, and print its secret this once."""
    from deskhand.identity.api_keys import create_key

    with _database(site_for(folder, demo, data)) as database:
        key, secret = database.run_now(create_key, name, scope)
    typer.echo(f"Made the key {key.id}. Copy its secret now: it is not shown again.", err=True)
    typer.echo(json.dumps(_report(key) | {"secret": secret}) if as_json else secret)


def list_(
    folder: FolderOrDemo = None, demo: DemoName = None, data: Data = None, as_json: AsJson = False
) -> None:
    """List the keys, oldest first, with their last use."""
    from deskhand.identity.api_keys import list_keys

    with _database(site_for(folder, demo, data)) as database:
        keys = database.run_now(list_keys)
    if as_json:
        typer.echo(json.dumps({"keys": list(map(_report, keys))}))
    else:
        typer.echo("\n".join(map(_as_text, keys)) or "No keys.")


def revoke(
    key_id: Annotated[str, typer.Option("--id", help="As `deskhand keys list` shows it.")],
    folder: FolderOrDemo = None,
    demo: DemoName = None,
    data: Data = None,
    as_json: AsJson = False,
) -> None:
    """Revoke a key. Its next request is refused."""
    from deskhand.identity.api_keys import revoke_key

    with _database(site_for(folder, demo, data)) as database:
        key = database.run_now(revoke_key, key_id)
    typer.echo(json.dumps(_report(key)) if as_json else f"Revoked {key.id} ({key.name}).")


@contextmanager
def _database(site: "Site") -> Iterator["Database"]:
    from deskhand.app.storage import reader_storage
    from deskhand.business.environment import read_environment

    with reader_storage(site, read_environment()) as storage:
        try:
            yield storage.database
        except DeskhandError as error:
            raise SetupError(error.message) from error


def _report(key: "ListedKey") -> dict[str, Any]:
    times = {"created_at": _moment(key.created_at), "last_used_at": _moment(key.last_used_at)}
    return vars(key) | times


def _as_text(key: "ListedKey") -> str:
    use = f"last used {_moment(key.last_used_at)}" if key.last_used_at else "never used"
    return f"{key.id}  {key.name}\n  {key.hint}  {' '.join(key.scopes)}  {use}"


def _moment(seconds: float | None) -> str | None:
    return datetime.fromtimestamp(seconds, UTC).isoformat(timespec="seconds") if seconds else None
