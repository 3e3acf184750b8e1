"""`deskhand reset-password`."""

from typing import Annotated

import typer

from deskhand.cli.options import Data, DemoName, FolderOrDemo, site_for
from deskhand.kit.errors import SetupError

_USUAL_ORIGIN = "http://127.0.0.1:8000"


def reset_password(
    email: Annotated[str, typer.Option(help="The member's email address.", show_default=False)],
    folder: FolderOrDemo = None,
    demo: DemoName = None,
    data: Data = None,
) -> None:
    """Sign a member of staff out, and print a one-time link for choosing a new password."""
    from deskhand.app.storage import command_storage
    from deskhand.business.environment import read_environment
    from deskhand.identity import staff_links, staff_team

    site = site_for(folder, demo, data)
    environment = read_environment()
    with command_storage(site, environment) as storage:
        token = storage.database.run_now(staff_team.reset_password, email)
    if token is None:
        raise SetupError(f"Nobody on the team of {site.business.name} has the email {email}.")
    typer.echo("The old password no longer works. This link works once, within a day:", err=True)
    typer.echo(staff_links.link_address(environment.public_origin or _USUAL_ORIGIN, token))
    if not environment.public_origin:
        typer.echo(f"If the server is not at {_USUAL_ORIGIN}, use its address instead.", err=True)
