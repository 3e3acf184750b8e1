"""The most streams that a server keeps up with. Shoppers arrive steadily, whatever it does."""

import asyncio
import time
from collections.abc import Iterator
from dataclasses import dataclass

import typer

from benchmarks.paced.answers import ANSWER_TOKENS
from benchmarks.paced.model import TOKEN_SECONDS, PacedModel
from benchmarks.paced.servers import Launcher, Server
from benchmarks.paced.shopper import Recording, ask, check, sign_in
from benchmarks.paced.wave import client, p99_ms, warm_up, without_pauses

MOST_LAG_MS = 250
# Lag is counted from the model's call, so it would not show a queue in front of that.
MOST_FIRST_WORD_MS = 1000
MOST_STREAMS = 1200

_ANSWER_SECONDS = ANSWER_TOKENS * TOKEN_SECONDS
_HOPELESS_SECONDS = _ANSWER_SECONDS + 2
_PROBE_SECONDS = 8
_FIRST_PROBE = 75
_STEP = 1.1


@dataclass(frozen=True)
class Load:
    streams: int
    lag_ms: float = float("inf")
    first_word_ms: float = float("inf")
    server_cores: float = 0
    own_cores: float = 0
    """The shoppers' and the model's. Near 1, they are the limit and not the server."""

    @property
    def is_borne(self) -> bool:
        return self.lag_ms < MOST_LAG_MS and self.first_word_ms < MOST_FIRST_WORD_MS


@dataclass(frozen=True)
class Search:
    launch: Launcher
    model: PacedModel
    unasked: Iterator[str]

    async def most_borne(self, seconds: float) -> Load:
        """Short probes find the edge. From there it steps down until a whole trial passes."""
        streams = await self._edge()
        while streams and not (load := await self._trial(streams, seconds)).is_borne:
            streams = int(streams / _STEP)
        return load if streams else Load(0)

    async def _edge(self) -> int:
        low, high = 1, _FIRST_PROBE
        while high <= MOST_STREAMS and (await self._trial(high, _PROBE_SECONDS)).is_borne:
            low, high = high, 2 * high
        while low < MOST_STREAMS and high > low * _STEP + 1:
            middle = (low + high) // 2
            is_borne = (await self._trial(middle, _PROBE_SECONDS)).is_borne
            low, high = (middle, high) if is_borne else (low, middle)
        return low

    async def _trial(self, streams: int, seconds: float) -> Load:
        """Each has a new process, so that what an earlier trial left in it does not count."""
        load = Load(streams)
        async with self.launch() as server:
            await warm_up([server], self.model, self.unasked)
            try:
                with without_pauses():
                    load = await self._measure(server, streams, seconds + _ANSWER_SECONDS)
            except* TimeoutError:
                typer.echo(f"{server.name} left a shopper waiting.", err=True)
        self.model.answers.clear()
        typer.echo(f"{server.name}, {seconds:g} s: {load}", err=True)
        return load

    async def _measure(self, server: Server, streams: int, seconds: float) -> Load:
        """The first answer's length is spent in filling up."""
        cpu_before, own_before = server.cpu_seconds(), time.process_time()
        recordings = await self._arrivals(server, streams / _ANSWER_SECONDS, seconds)
        cpu, own = server.cpu_seconds() - cpu_before, time.process_time() - own_before
        timings = [check(recording, self.model.answers) for recording in recordings]
        lag = p99_ms([lag for timing in timings for lag in timing.lags_once_checkable])
        first_word = p99_ms([timing.first_word for timing in timings])
        figures = round(lag), round(first_word), round(cpu / seconds, 2), round(own / seconds, 2)
        return Load(streams, *figures)

    async def _arrivals(
        self, server: Server, each_second: float, seconds: float
    ) -> list[Recording]:
        async def shop(question: str) -> Recording:
            async with asyncio.timeout(_HOPELESS_SECONDS):
                return await ask(http, server, await sign_in(http, server), question)

        began, shoppers = time.perf_counter(), []
        async with client() as http, asyncio.TaskGroup() as group:
            for number in range(max(2, round(each_second * seconds))):
                await asyncio.sleep(began + number / each_second - time.perf_counter())
                shoppers.append(group.create_task(shop(next(self.unasked))))
        return [shopper.result() for shopper in shoppers]
