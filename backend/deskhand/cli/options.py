"""Arguments and options that commands share."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from deskhand.kit.errors import SetupError

if TYPE_CHECKING:
    from deskhand.app.site import Site

Folder = Annotated[Path, typer.Argument(help="The business's folder.", show_default=False)]
FolderOrDemo = Annotated[
    Path | None, typer.Argument(help="The business's folder. Without one, the demo.")
]
DemoName = Annotated[
    str | None, typer.Option("--demo", help="A bundled demo: outdoorgear or mdbank.")
]
Text = Annotated[
    str, typer.Argument(help="The text, or - to read one JSON string a line from standard input.")
]
Data = Annotated[
    Path | None,
    typer.Option(help="Where the database and index are kept. By default, FOLDER/.deskhand."),
]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]


def site_for(folder: Path | None, demo: str | None, data: Path | None) -> "Site":
    from deskhand.app.site import DEFAULT_DEMO, business_site, demo_site

    if folder and demo:
        raise SetupError("Give a FOLDER or --demo, not both.")
    return business_site(folder, data) if folder else demo_site(demo or DEFAULT_DEMO, data)
