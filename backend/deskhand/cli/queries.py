"""`deskhand search`, `route` and `guard`: one part of a turn, tried by itself."""

import json
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from deskhand.cli.options import AsJson, Data, Folder, Text, site_for
from deskhand.kit.errors import SetupError

if TYPE_CHECKING:
    from deskhand.agents.routing.router import Route

Report = dict[str, Any]


def search(
    folder: Folder,
    text: Text,
    where: Annotated[Literal["products", "articles"], typer.Option("--in")] = "products",
    limit: Annotated[int, typer.Option(min=1, max=200)] = 10,
    data: Data = None,
    as_json: AsJson = False,
) -> None:
    """Run the search that the agent uses."""
    from deskhand.app.searches import SEARCHES
    from deskhand.app.sources import fetch_help_sites
    from deskhand.app.syncing import open_shop
    from deskhand.business.environment import read_environment

    def lines(report: Report) -> str:
        found = (f"{r['score']:.3f}  {r['id']}  {r['title']}" for r in report["results"])
        return "\n".join(found) or "Nothing found."

    site, environment = site_for(folder, None, data), read_environment()
    if where == "articles":
        fetch_help_sites(site, environment)
    with open_shop(site, environment) as shop:
        _answer(
            text, lambda query: {"results": SEARCHES[where](shop, query, limit)}, as_json, lines
        )


def route(
    folder: Folder,
    text: Text,
    examples: Annotated[Path | None, typer.Option(help="Learn from this CSV alone.")] = None,
    data: Data = None,
    as_json: AsJson = False,
) -> None:
    """Show the router's best guess."""
    from deskhand.agents.reading.reader import Reader
    from deskhand.app.routing import business_router, router_trained_on
    from deskhand.app.syncing import open_shop
    from deskhand.business.environment import read_environment
    from deskhand.conversations.memory import Focus

    def show(guess: Callable[[str], "Route"]) -> None:
        def report(message: str) -> Report:
            best = guess(message)
            return {name: getattr(best, name) for name in ("intent", "confidence", "specialist")}

        _answer(
            text,
            report,
            as_json,
            "intent {intent}, specialist {specialist}, confidence {confidence}".format_map,
        )

    site = site_for(folder, None, data)
    if examples:
        return show(router_trained_on(examples, site.business.language).route)
    longest = site.business.limits.message_length
    with open_shop(site, read_environment(), searchable=False) as shop:
        reader = Reader(shop, business_router(folder, shop.team))
        return show(lambda message: reader.read(message[:longest], Focus())[0][0].route)


def guard(folder: Folder, text: Text, data: Data = None, as_json: AsJson = False) -> None:
    """Show the input guards' verdict, and the text that a model would see."""
    from deskhand.app.guards import input_guards
    from deskhand.guardrails.placeholders import Placeholders

    guards = input_guards(site_for(folder, None, data))

    def judge(message: str) -> Report:
        screened = guards.screen(message, Placeholders())
        return {"verdict": screened.outcome, "text": screened.text}

    _answer(text, judge, as_json, "{verdict}: {text}".format_map)


def _answer(
    text: str, report_on: Callable[[str], Report], as_json: bool, show: Callable[[Report], str]
) -> None:
    for one in _standard_input() if text == "-" else [text]:
        report = report_on(one.encode(errors="replace").decode())
        typer.echo(json.dumps(report) if as_json or text == "-" else show(report))


def _standard_input() -> Iterator[str]:
    for number, line in enumerate(sys.stdin, 1):
        if not line.strip():
            continue
        try:
            text = json.loads(line)
        except ValueError:
            text = None
        if not isinstance(text, str):
            raise SetupError(f'Line {number} of the input is not a JSON string, such as "tents".')
        yield text
