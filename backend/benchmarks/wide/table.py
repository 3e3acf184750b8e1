"""Timing, and the table of each measure at two sizes on each database."""

import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from statistics import median

import typer

from benchmarks.paced.servers import BenchmarkError

Pair = tuple[float, float]
"""A figure at the usual size, and at ten times that."""
Summary = Callable[[Sequence[float]], float]


def milliseconds(work: Callable[[], object]) -> float:
    began = time.perf_counter()
    work()
    return 1000 * (time.perf_counter() - began)


def in_turn(
    usual: Callable[[], float], tenfold: Callable[[], float], rounds: int, summary: Summary = median
) -> Pair:
    """They take turns, so that a change in the machine's speed falls on both."""
    small, large = zip(*((usual(), tenfold()) for _ in range(rounds)), strict=True)
    return summary(small), summary(large)


def expect(is_right: object, what: object) -> None:
    if not is_right:
        raise BenchmarkError(f"A wrong result would have been timed: {str(what)[:2000]}")


def print_table(
    rows: Mapping[str, Sequence[Pair]], columns: Iterable[str], unit: str, larger: str = "At 10x"
) -> None:
    """Each row has a pair for each column, or for the first few."""
    headings = [cell for name in columns for cell in (f"{name}, {unit}", larger, "Ratio")]
    typer.echo(f"| | {' | '.join(headings)} |\n|---|{'--:|' * len(headings)}")
    for title, pairs in rows.items():
        cells = [_figure(n) for usual, tenfold in pairs for n in (usual, tenfold, tenfold / usual)]
        typer.echo(f"| {title} | {' | '.join(cells + [''] * (len(headings) - len(cells)))} |")


def _figure(number: float) -> str:
    return f"{number:,.{1 if number < 10 else 0}f}"
