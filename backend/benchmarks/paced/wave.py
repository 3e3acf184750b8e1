"""Waves of shoppers against each server in turn, and what they cost."""

import asyncio
import gc
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import chain, islice
from statistics import median, quantiles

import aiohttp
import typer

from benchmarks.paced.model import PacedModel
from benchmarks.paced.servers import Server
from benchmarks.paced.shopper import Recording, ask, check, sign_in

ARRIVAL_SECONDS = 2
RUN_LIMIT_SECONDS = 120
SETTLE_SECONDS = 0.25
WARM_UP_STREAMS = 50


@dataclass(frozen=True)
class Wave:
    cpu_ms: float
    lag_p50_ms: float
    lag_p99_ms: float
    lag_once_checkable_p99_ms: float
    first_word_ms: float
    model_calls: float


Waves = dict[str, list[Wave]]
"""By the server's name, one for each round."""


async def warm_up(servers: Sequence[Server], model: PacedModel, unasked: Iterator[str]) -> None:
    asked = list(islice(unasked, WARM_UP_STREAMS))
    for server in servers:
        await run_wave(server, model, asked)


async def interleave(
    servers: Sequence[Server], model: PacedModel, unasked: Iterator[str], streams: int, rounds: int
) -> Waves:
    """Each round gives every server the same questions, in the opposite order to the last."""
    waves: Waves = {server.name: [] for server in servers}
    for number in range(1, rounds + 1):
        asked = list(islice(unasked, streams))
        for server in servers if number % 2 else reversed(servers):
            typer.echo(f"Round {number}: {server.name}, process {server.process.pid}", err=True)
            waves[server.name].append(await run_wave(server, model, asked))
    return waves


async def run_wave(server: Server, model: PacedModel, questions: list[str]) -> Wave:
    streams = len(questions)
    async with client() as http:
        visitors = [await sign_in(http, server) for _ in range(streams)]

        async def arrive(number: int) -> Recording:
            await asyncio.sleep(ARRIVAL_SECONDS * number / streams)
            return await ask(http, server, visitors[number], questions[number])

        cpu_before, calls_before = server.cpu_seconds(), model.calls
        with without_pauses():
            recordings = await asyncio.gather(*map(arrive, range(streams)))
        await asyncio.sleep(SETTLE_SECONDS)  # Work done after a run's last event counts too.
        cpu_seconds = server.cpu_seconds() - cpu_before
    timings = [check(recording, model.answers) for recording in recordings]
    lags = list(chain(*(timing.token_lags for timing in timings)))
    return Wave(
        cpu_ms=1000 * cpu_seconds / streams,
        lag_p50_ms=1000 * median(lags),
        lag_p99_ms=p99_ms(lags),
        lag_once_checkable_p99_ms=p99_ms([lag for t in timings for lag in t.lags_once_checkable]),
        first_word_ms=1000 * median(timing.first_word for timing in timings),
        model_calls=(model.calls - calls_before) / streams,
    )


def p99_ms(seconds: list[float]) -> float:
    return 1000 * quantiles(seconds, n=100, method="inclusive")[-1]


def client() -> aiohttp.ClientSession:
    return aiohttp.ClientSession(
        connector=aiohttp.TCPConnector(limit=0),
        timeout=aiohttp.ClientTimeout(total=RUN_LIMIT_SECONDS),
        raise_for_status=True,
    )


@contextmanager
def without_pauses() -> Iterator[None]:
    """A pause in this process would count as the server's lag."""
    gc.disable()
    try:
        yield
    finally:
        gc.enable()
