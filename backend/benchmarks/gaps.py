"""The quality of the grouping of gaps, and its speed with many conversations beside a thousand."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from statistics import median
from typing import Annotated

import httpx2
import typer

from benchmarks.grouping.history import write_history
from benchmarks.grouping.quality import labelled, purity_and_completeness, reach
from benchmarks.wide.seeded import Request, compared, console_after
from benchmarks.wide.table import print_table

_FEW = 1000


def main(conversations: Annotated[int, typer.Option(min=0, max=500_000)] = 100_000) -> None:
    """With 0 conversations, only the quality is measured."""
    typer.echo("| Set | Questions | Purity | Completeness | Right | Missed | Wrong |")
    typer.echo("|---|---|---|---|---|---|---|")
    for language in ("en", "pt-BR"):
        for part in ("tuning", "held_out"):
            labels = labelled(language, part)
            shares = (f"{share:.2f}" for share in purity_and_completeness(language, labels))
            matched = reach(language, labels)
            counts = (str(matched[name]) for name in ("right", "missed", "wrong"))
            typer.echo(f"| {language}, {part} | {len(labels)} | {' | '.join([*shares, *counts])} |")
    if conversations:
        _speed(conversations)


def _speed(conversations: int) -> None:
    with _grouped(_FEW) as few, _grouped(conversations) as many:
        largest = {http: http.get("/gaps").json()["page"]["items"][0]["id"] for http in (few, many)}
        requests: dict[str, Request] = {
            "List": lambda http: http.get("/gaps"),
            "The largest gap": lambda http: http.get(f"/gaps/{largest[http]}"),
        }
        print_table(compared(requests, (few, many), 21, median), ["Small"], "ms", "Large")


@contextmanager
def _grouped(conversations: int) -> Iterator[httpx2.Client]:
    with console_after(lambda stored: stored.run_now(write_history, conversations)) as (
        http,
        server,
    ):
        began, cpu = time.monotonic(), server.cpu_seconds()
        while not (listed := http.get("/gaps").json())["isComplete"]:
            continue
        typer.echo(
            f"\n{conversations:,} conversations gave {listed['page']['total']:,} gaps in "
            f"{time.monotonic() - began:.0f} s, with {server.cpu_seconds() - cpu:.0f} s of CPU."
        )
        yield http


if __name__ == "__main__":
    typer.run(main)
