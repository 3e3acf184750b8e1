"""Whether one server's memory stays flat while new visitors keep saying new things."""

import asyncio
import random
from collections.abc import Iterator
from contextlib import aclosing
from pathlib import Path
from string import ascii_lowercase
from tempfile import TemporaryDirectory
from typing import Annotated

import aiohttp
import psutil
import typer

from benchmarks.faulting.crowd import Crowd
from benchmarks.faulting.fleet import Fleet
from benchmarks.faulting.outside import Model, serve_courts
from benchmarks.faulting.shopper import Network
from benchmarks.paced.servers import BenchmarkError
from benchmarks.paced.shop import questions
from tests.support.model_server import serve_model

_STEPS, _STEPS_TO_WARM_UP = 10, 2
_AT_ONCE = 8
_MOST_GROWTH = 0.05


def main(runs: Annotated[int, typer.Option(min=100, max=100_000)] = 10_000) -> None:
    """Exits with 1 if resident memory grows by over 5% after the first fifth of the runs."""
    with TemporaryDirectory() as scratch:
        sizes = asyncio.run(_measure(Path(scratch), runs))
    growth = sizes[-1] / sizes[_STEPS_TO_WARM_UP - 1] - 1
    typer.echo(f"Growth after the warm-up: {growth:.1%}")
    raise typer.Exit(1 if growth > _MOST_GROWTH else 0)


async def _measure(scratch: Path, runs: int) -> list[int]:
    model = Model(token_seconds=0)
    async with (
        serve_model(model),
        serve_courts(call_seconds=0) as courts,
        aclosing(Fleet(scratch, scratch, model, courts, {})) as fleet,
        aiohttp.ClientSession() as http,
    ):
        await fleet.start("a")
        server, sizes, done = psutil.Process(fleet.processes["a"].pid), [], 0
        network, asked = Network(http, fleet.urls, drop_chance=0.005), _never_the_same()
        typer.echo("| Runs | Resident, MB | Open files | Threads |\n|---|---|---|---|")
        for _ in range(_STEPS):
            done += await _step(Crowd(network, asked), runs // _STEPS)
            model.reset()
            sizes.append(server.memory_info().rss)
            held = f"{sizes[-1] / 1e6:.1f} | {server.num_fds()} | {server.num_threads()}"
            typer.echo(f"| {done} | {held} |")
        typer.echo(dict(network.seen))
        return sizes


async def _step(crowd: Crowd, runs: int) -> int:
    def done() -> int:
        return sum(len(witness.acknowledged) for witness in crowd.witnesses)

    def complaints() -> list[str]:
        return [complaint for witness in crowd.witnesses for complaint in witness.complaints]

    await crowd.shop(_AT_ONCE, lambda: done() < runs and not complaints())
    if complaints():
        raise BenchmarkError(complaints()[0])
    return done()


def _never_the_same() -> Iterator[str]:
    """Each has a word and a number that no cache has seen."""
    chance = random.Random(0)
    for number, question in enumerate(questions()):
        place = "".join(chance.choices(ascii_lowercase, k=8)).title()
        yield f"For route {number} at {place}: {question}"


if __name__ == "__main__":
    typer.run(main)
