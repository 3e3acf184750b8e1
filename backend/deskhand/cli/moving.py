"""`deskhand copy-to-postgres`."""

import json
from pathlib import Path
from typing import Annotated

import typer

from deskhand.cli.options import AsJson, Data, Folder, site_for
from deskhand.kit.errors import SetupError

Source = Annotated[
    Path | None, typer.Option("--from", help="The SQLite file, if it is not in the data folder.")
]


def copy_to_postgres(
    folder: Folder, data: Data = None, source: Source = None, as_json: AsJson = False
) -> None:
    """Copy the SQLite database into the empty PostgreSQL one that DESKHAND_DATABASE_URL names."""
    from deskhand.app import moving
    from deskhand.app.storage import database_url, default_database_file
    from deskhand.business.environment import read_environment
    from deskhand.kit.database_urls import file_of, place_of

    site = site_for(folder, None, data)
    url = database_url(site, read_environment())
    if file_of(url):
        raise SetupError("Set DESKHAND_DATABASE_URL to the PostgreSQL database to be filled.")
    file = source or default_database_file(site)
    rows = moving.copy_to_postgres(site, file, url)
    told = (
        f"Copied {sum(rows.values()):,} rows in {len(rows)} tables to {place_of(url)}.\n"
        f"Serve with the same DESKHAND_DATABASE_URL. {file} is kept, and no longer used.\n"
        "No erasure reaches that file, so delete it once you have made a backup."
    )
    typer.echo(json.dumps({"rows": rows}) if as_json else told)
