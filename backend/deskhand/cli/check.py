"""`deskhand check`."""

import json
from collections.abc import Sequence
from pathlib import Path

import typer

from deskhand.app.site import business_site
from deskhand.business.environment import read_environment
from deskhand.cli.options import AsJson, Data, Folder
from deskhand.commerce.products import Product
from deskhand.kit.errors import SetupError


def check(folder: Folder, data: Data = None, as_json: AsJson = False) -> None:
    """Validate the settings and files, and name each skipped row. Exits 1 on any problem."""
    from deskhand.app.records import read_records

    records = read_records(folder)
    problems = _setting_problems(folder, data) + records.problems + _intent_problems(folder)
    counts = {name: len(getattr(records, name)) for name in ("products", "articles", "orders")}
    if as_json:
        typer.echo(json.dumps(counts | {"problems": problems}, ensure_ascii=False))
    else:
        typer.echo(", ".join(f"{count} {name}" for name, count in counts.items()))
        typer.echo("\n".join([*(problems or ["No problems."]), *_remarks(records.products)]))
    raise typer.Exit(1 if problems else 0)


def _remarks(products: Sequence[Product]) -> list[str]:
    """What is allowed, but usually means a file in the wrong place or a column not recognised."""
    if not products:
        return ["Note: no products were found. Their files go in catalog/."]
    lacking = {
        "price": not any(product.prices for product in products),
        "in_stock or quantity": all(product.in_stock is None for product in products),
    }
    return [
        f"Note: no product has a value in a {name} column." for name, so in lacking.items() if so
    ]


def _setting_problems(folder: Path, data: Path | None) -> list[str]:
    from deskhand.agents.models import connect_model
    from deskhand.app.storage import database_file
    from deskhand.identity.customers import IdentityTokens

    try:
        environment = read_environment()
        database_file(business_site(folder, data), environment)
        secret = environment.identity_secret
        IdentityTokens(secret.get_secret_value() if secret else None)
        if environment.model:
            connect_model(environment)
    except SetupError as error:
        return [error.message]
    return []


def _intent_problems(folder: Path) -> list[str]:
    from deskhand.agents.routing.examples import INTENTS_FILE, read_examples
    from deskhand.kit.imports import UnreadableFileError

    path = folder / INTENTS_FILE
    try:
        problems = read_examples(path).problems if path.exists() else []
    except UnreadableFileError as error:
        problems = [str(error)]
    return [f"{INTENTS_FILE}: {problem}" for problem in problems]
