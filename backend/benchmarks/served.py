"""Times every served feature, at the usual size and at ten times that, on both databases."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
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
    figures: dict[tuple[str, str], list[Pair]] = defaultdict(list)
    for engine in engines:
        with opened(USUAL, engine) as usual, opened(TENFOLD, engine) as tenfold:
            _travel(journeys, usual, tenfold)
            if not only:
                _require_every_route(usual)
        for key, times in usual.times.items():
            figures[key].append((median(times), median(tenfold.times[key])))
    shown = figures if every_route else _slowest(figures)
    rows = {f"{g}, `{label.replace(CONSOLE, '…')}`": pairs for (g, label), pairs in shown.items()}
    print_table(rows, engines, "ms")


def _travel(journeys: Sequence[Journey], *callers: Caller) -> None:
    """They take turns, so that a change in the machine's speed falls on both."""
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
