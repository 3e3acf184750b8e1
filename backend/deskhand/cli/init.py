"""`deskhand init`."""

import json
from importlib.resources import files

import typer

from deskhand.business.settings import SETTINGS_FILE
from deskhand.cli.options import Data, Folder
from deskhand.kit.errors import SetupError


def init(folder: Folder, data: Data = None) -> None:
    """Write a commented starter folder. Nothing that is already there is changed."""
    if (folder / SETTINGS_FILE).exists():
        raise SetupError(f"{folder / SETTINGS_FILE} already exists.")
    template = (files("deskhand.cli") / "starter.toml").read_text("utf-8")
    name = json.dumps(folder.resolve().name or "My shop", ensure_ascii=False)
    try:
        for part in ("catalog", "articles", "orders"):
            (folder / part).mkdir(parents=True, exist_ok=True)
        (folder / SETTINGS_FILE).write_text(template.replace('"NAME"', name), "utf-8")
        if not (folder / ".gitignore").exists():
            (folder / ".gitignore").write_text("# Shoppers' conversations\n.deskhand/\n", "utf-8")
    except OSError as error:
        raise SetupError(f"{folder} cannot be written: {error.strerror}.") from error
    elsewhere = f" --data {data}" if data else ""
    typer.echo(
        f"Wrote {folder / SETTINGS_FILE}. Put files in catalog/, articles/ and orders/, then:\n"
        f"  deskhand check {folder}\n  deskhand serve {folder}{elsewhere}"
    )
