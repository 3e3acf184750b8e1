"""`deskhand backup` and `deskhand restore`."""

from pathlib import Path
from typing import Annotated

import typer

from deskhand.cli.options import Data, DemoName, FolderOrDemo, site_for


def backup(
    to: Annotated[Path, typer.Option(help="A new file, such as shop-monday.db.gz.")],
    folder: FolderOrDemo = None,
    demo: DemoName = None,
    data: Data = None,
) -> None:
    """Write the database, as it is now, to one private file. The server can keep running."""
    from deskhand.app.backups import back_up
    from deskhand.app.storage import database_url
    from deskhand.business.environment import read_environment
    from deskhand.kit.database_urls import place_of

    url = database_url(site_for(folder, demo, data), read_environment())
    back_up(url, to)
    typer.echo(f"Wrote {to} ({to.stat().st_size / 1000:,.0f} kB) from {place_of(url)}.")
    typer.echo("It holds people's data, unencrypted. Your folder and your secrets are not in it.")


def restore(
    source: Annotated[Path, typer.Option("--from", help="What `deskhand backup` wrote.")],
    folder: FolderOrDemo = None,
    demo: DemoName = None,
    data: Data = None,
    replace: Annotated[
        bool, typer.Option("--replace", help="Lose all that the database holds now.")
    ] = False,
) -> None:
    """Fill the database from a backup. Stop the server first."""
    from deskhand.app import restoring
    from deskhand.app.storage import database_url
    from deskhand.business.environment import read_environment
    from deskhand.kit.database_urls import place_of

    site = site_for(folder, demo, data)
    url = database_url(site, read_environment())
    restoring.restore(site, source, url, replace=replace)
    typer.echo(
        f"Restored {source} to {place_of(url)}. Staff must sign in again.\n"
        "Repeat each erasure, each revoking of a key and each removal of a member made since."
    )
