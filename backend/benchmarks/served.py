"""Times every served feature, at the usual size and at ten times that, on both databases."""

from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from statistics import median
from typing import Annotated

import typer

from benchmarks.serving.caller import CONSOLE, Caller
from benchmarks.serving.journeys import JOURNEYS, Journey
from benchmarks.serving.opening import opened
from benchmarks.wide.business import TENFOLD, USUAL
from benchmarks.wide.installing import Engine
from benchmarks.wide.table import Pair, expect, print_table

Figures = Mapping[tuple[str, str], Sequence[Pair]]
"""By group and label, with a pair for each database."""

_NOT_SERVED_HERE = {"POST /api/demo/identity", "POST /api/shop/webhook"}


def main(
    every_route: Annotated[bool, typer.Option(help="Not only the slowest of each group.")] = False,
    database: Annotated[Engine | None, typer.Option(help="By default, both.")] = None,
    only: Annotated[str, typer.Option(help="The groups whose titles hold this.")] = "",
) -> None:
    """One client on loopback, and the extractive engine. Each figure is a median."""
    engines = [database] if database else list(Engine)
    journeys = [journey for journey in JOURNEYS if only in journey.title]
    with ExitStack() as stack:
        callers = _open_all(stack, engines)
        _travel(journeys, callers)
        if not only:
            _require_every_route(callers[0])
    pairs = list(zip(callers[::2], callers[1::2], strict=True))
    figures = {
        key: [(median(usual.times[key]), median(tenfold.times[key])) for usual, tenfold in pairs]
        for key in callers[0].times
    }
    shown = figures if every_route else _slowest(figures)
    rows = {f"{g} (`{label.replace(CONSOLE, '…')}`)": row for (g, label), row in shown.items()}
    print_table(rows, engines, "ms")


def _open_all(stack: ExitStack, engines: Sequence[Engine]) -> list[Caller]:
    """Side by side, since filling the large PostgreSQL takes as long as all the rest."""
    openings = [opened(size, engine) for engine in engines for size in (USUAL, TENFOLD)]
    with ThreadPoolExecutor() as pool:
        return list(pool.map(stack.enter_context, openings))


def _travel(journeys: Sequence[Journey], callers: list[Caller]) -> None:
    """They take turns, so that a change in the machine's speed falls on all."""
    for journey in journeys:
        for caller in callers * journey.rounds:
            caller.group = journey.title
            journey.make(caller)


def _require_every_route(caller: Caller) -> None:
    paths = caller.served.http.get("/openapi.json").json()["paths"]
    described = {f"{method.upper()} {path}" for path in paths for method in paths[path]}
    timed = {" ".join(label.split()[:2]) for _, label in caller.times}
    left_out = described - timed - _NOT_SERVED_HERE
    expect(not left_out, f"no journey calls {sorted(left_out)}")


def _slowest(figures: Figures) -> Figures:
    """Of each group, the request that takes longest at ten times the size."""
    groups = dict.fromkeys(group for group, _ in figures)
    ranked = sorted(figures, key=lambda key: -sum(tenfold for _, tenfold in figures[key]))
    slowest = (next(key for key in ranked if key[0] == group) for group in groups)
    return {key: figures[key] for key in slowest}


if __name__ == "__main__":
    typer.run(main)
