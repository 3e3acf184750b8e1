"""Arguments and options that commands share."""

from pathlib import Path
from typing import Annotated

import typer

Folder = Annotated[Path, typer.Argument(help="The business's folder.", show_default=False)]
FolderOrDemo = Annotated[
    Path | None, typer.Argument(help="The business's folder. Without one, the demo.")
]
Text = Annotated[
    str, typer.Argument(help="The text, or - to read one JSON string a line from standard input.")
]
Data = Annotated[
    Path | None,
    typer.Option(help="Where the database and index are kept. By default, FOLDER/.deskhand."),
]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]
