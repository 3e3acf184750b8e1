"""`deskhand init`."""

import json
from importlib.resources import files
from pathlib import Path

import typer

from deskhand.business import SETTINGS_FILE
from deskhand.cli.options import Data, Folder
from deskhand.kit.errors import SetupError


def init(folder: Folder, data: Data = None) -> None:
    """Write a commented starter folder. Nothing that is already there is changed."""
    if (folder / SETTINGS_FILE).exists():
        raise SetupError(f"{folder / SETTINGS_FILE} already exists.")
    template = _starter("starter.toml")
    name = json.dumps(folder.resolve().name or "My shop", ensure_ascii=False)
    try:
        for part in ("catalog", "articles", "orders", "evals"):
            (folder / part).mkdir(parents=True, exist_ok=True)
        (folder / SETTINGS_FILE).write_text(template.replace('"NAME"', name), "utf-8")
        _write_new(folder / ".gitignore", "# Shoppers' conversations\n.deskhand/\n")
        _write_new(folder / "evals" / "starter.test.json", _starter("starter.test.json"))
    except OSError as error:
        raise SetupError(f"{folder} cannot be written: {error.strerror}.") from error
    elsewhere = f" --data {data}" if data else ""
    typer.echo(
        f"Wrote {folder / SETTINGS_FILE}. Put files in catalog/, articles/ and orders/, then:\n"
        f"  deskhand check {folder}\n  deskhand serve {folder}{elsewhere}"
    )


def _starter(name: str) -> str:
    return (files("deskhand.cli") / name).read_text("utf-8")


def _write_new(path: Path, text: str) -> None:
    if not path.exists():
        path.write_text(text, "utf-8")
