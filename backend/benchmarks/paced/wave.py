"""One wave of shoppers against one server, and what it cost."""

import asyncio
from dataclasses import dataclass
from statistics import median, quantiles

import aiohttp

from benchmarks.paced.model import PacedModel
from benchmarks.paced.servers import Server
from benchmarks.paced.shopper import Recording, ask, check, sign_in

ARRIVAL_SECONDS = 2
RUN_LIMIT_SECONDS = 120
SETTLE_SECONDS = 0.25


@dataclass(frozen=True)
class Wave:
    cpu_ms: float
    lag_p50_ms: float
    lag_p99_ms: float
    first_word_ms: float
    model_calls: float


async def run_wave(server: Server, model: PacedModel, questions: list[str]) -> Wave:
    streams = len(questions)
    async with _client() as http:
        visitors = [await sign_in(http, server) for _ in range(streams)]

        async def arrive(number: int) -> Recording:
            await asyncio.sleep(ARRIVAL_SECONDS * number / streams)
            return await ask(http, server, visitors[number], questions[number])

        cpu_before, calls_before = server.cpu_seconds(), model.calls
        recordings = await asyncio.gather(*map(arrive, range(streams)))
        await asyncio.sleep(SETTLE_SECONDS)  # Work done after a run's last event counts too.
        cpu_seconds = server.cpu_seconds() - cpu_before
    timings = [check(recording, model.answers) for recording in recordings]
    lags = [lag for timing in timings for lag in timing.token_lags]
    return Wave(
        cpu_ms=1000 * cpu_seconds / streams,
        lag_p50_ms=1000 * median(lags),
        lag_p99_ms=1000 * quantiles(lags, n=100)[-1],
        first_word_ms=1000 * median(timing.first_word for timing in timings),
        model_calls=(model.calls - calls_before) / streams,
    )


def _client() -> aiohttp.ClientSession:
    return aiohttp.ClientSession(
        connector=aiohttp.TCPConnector(limit=0),
        timeout=aiohttp.ClientTimeout(total=RUN_LIMIT_SECONDS),
        raise_for_status=True,
    )
