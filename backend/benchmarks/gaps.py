"""The quality of the grouping of gaps, and its speed with many conversations beside a thousand."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import httpx2
import typer

from benchmarks.grouping.history import write_history
from benchmarks.grouping.quality import labelled, purity_and_completeness, reach
from benchmarks.staff import compare, staff_client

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
        with TemporaryDirectory() as scratch:
            asyncio.run(_speed(Path(scratch), conversations))


async def _speed(scratch: Path, conversations: int) -> None:
    async with _grouped(scratch / "a", _FEW) as few, _grouped(scratch / "b", conversations) as many:
        largest = {
            http: (await http.get("/gaps")).json()["page"]["items"][0]["id"] for http in (few, many)
        }
        requests = {
            "List": lambda http: http.get("/gaps"),
            "The largest gap": lambda http: http.get(f"/gaps/{largest[http]}"),
        }
        await compare(requests, few, many)


@asynccontextmanager
async def _grouped(folder: Path, conversations: int) -> AsyncIterator[httpx2.AsyncClient]:
    async with staff_client(folder, lambda db: write_history(db, conversations)) as (http, server):
        began, cpu = time.monotonic(), server.cpu_seconds()
        while not (listed := (await http.get("/gaps")).json())["isComplete"]:
            continue
        typer.echo(
            f"\n{conversations:,} conversations gave {listed['page']['total']:,} gaps in "
            f"{time.monotonic() - began:.0f} s, with {server.cpu_seconds() - cpu:.0f} s of CPU."
        )
        yield http


if __name__ == "__main__":
    typer.run(main)
