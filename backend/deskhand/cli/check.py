"""`deskhand check`."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from deskhand.cli.options import AsJson, Data, DemoName, site_for
from deskhand.cli.printing import counted, stock_taken
from deskhand.kit.errors import SetupError

if TYPE_CHECKING:
    from deskhand.business.settings import Business
    from deskhand.library.records import Records


def check(
    folder: Annotated[Path | None, typer.Argument(help="The business's folder.")] = None,
    demo: DemoName = None,
    data: Data = None,
    as_json: AsJson = False,
) -> None:
    """Validate settings, files and connections, and name each skipped row. Exits 1 on a problem."""
    from deskhand.app.checking import business_in, demo_checked, problems_in, records_in

    if folder and not demo:
        records = records_in(folder, data)
        problems = problems_in(folder, data, records)
        business = business_in(folder, data)
    elif demo:
        site = site_for(folder, demo, data)
        (records, problems), business = demo_checked(site), site.business
    else:
        raise SetupError("Give the FOLDER to check, or --demo NAME.")
    counts = {name: len(imported.records) for name, imported in vars(records).items()}
    if as_json:
        typer.echo(json.dumps(counts | {"problems": problems}, ensure_ascii=False))
    else:
        typer.echo(stock_taken(counts, business.switched_off if business else set()))
        typer.echo("\n".join([*(problems or ["No problems."]), *_remarks(records, business)]))
    raise typer.Exit(1 if problems else 0)


def _remarks(records: "Records", business: "Business | None") -> Iterator[str]:
    """What is allowed, but may mean a file in the wrong place or a column not recognised."""
    for name, imported in vars(records).items():
        if imported.hidden:
            yield f"Note: {counted(len(imported.hidden), name)} left out as draft or hidden."
        yield from (f"Note: {note}." for note in imported.notes)
    products = records.products.records
    has_files = products or records.products.problems or records.products.hidden
    needs_none = business and (business.shop or "products" in business.switched_off)
    if not (has_files or needs_none):
        yield "Note: no products were found. Their files go in catalog/."
    if products and not any(product.prices for product in products):
        yield "Note: no product has a value in a price column."
    if products and all(product.in_stock is None for product in products):
        yield "Note: no product has a value in an in_stock or quantity column."
