"""One shopper's run: recorded as it happens, and checked once the load is over."""

import time
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate
from uuid import uuid4

import aiohttp
import orjson

from benchmarks.paced.model import Answer, Json
from benchmarks.paced.servers import BenchmarkError, Server


@dataclass(frozen=True)
class Recording:
    asked: float
    reads: list[tuple[float, bytes]]


@dataclass(frozen=True)
class Timing:
    first_word: float
    token_lags: list[float]
    """From when the model wrote each."""
    lags_once_checkable: list[float]
    """The same, but a sentence with a claim counts as written when its last token was."""


async def sign_in(http: aiohttp.ClientSession, server: Server) -> dict[str, str]:
    if not server.has_visitors:
        return {}
    async with http.post(f"{server.url}/api/visitors", json={}) as response:
        return {"Authorization": f"Bearer {(await response.json())['token']}"}


async def ask(
    http: aiohttp.ClientSession, server: Server, headers: dict[str, str], question: str
) -> Recording:
    asked = time.perf_counter()
    url, body = f"{server.url}/api/agent", _run_input(question)
    async with http.post(url, json=body, headers=headers) as response:
        reads = [(time.perf_counter(), data) async for data in response.content.iter_any()]
    return Recording(asked, reads)


def check(recording: Recording, answers: dict[str, Answer]) -> Timing:
    """Takes the run's answer out of `answers`, so that no two runs can pass with the same one."""
    events = list(_events(recording))
    kinds = [event["type"] for _, event in events]
    if kinds[:1] != ["RUN_STARTED"] or kinds[-1:] != ["RUN_FINISHED"]:
        raise BenchmarkError(f"A run did not start and finish. It ended in {events[-1:]}.")
    if "TOOL_CALL_RESULT" not in kinds:
        raise BenchmarkError("A run showed no tool's result.")
    deltas = [(at, it["delta"]) for at, it in events if it["type"] == "TEXT_MESSAGE_CONTENT"]
    text = "".join(delta for _, delta in deltas)
    if text not in answers:
        raise BenchmarkError(f"A shopper received text that the model did not write: {text!r}")
    answer = answers.pop(text)
    arrivals = _arrivals(deltas, answer.script.tokens)
    return Timing(
        deltas[0][0] - recording.asked,
        [at - answer.due(index) for index, at in enumerate(arrivals)],
        [at - answer.due(n) for n, at in zip(answer.script.checkable_at, arrivals, strict=True)],
    )


def _run_input(question: str) -> Json:
    return {
        "threadId": str(uuid4()),
        "runId": str(uuid4()),
        "protocolVersion": "1.0",
        "messages": [{"id": str(uuid4()), "role": "user", "content": question}],
    }


def _events(recording: Recording) -> Iterator[tuple[float, Json]]:
    unfinished = b""
    for at, data in recording.reads:
        *lines, unfinished = (unfinished + data).split(b"\n")
        yield from ((at, orjson.loads(line[5:])) for line in lines if line.startswith(b"data:"))


def _arrivals(deltas: list[tuple[float, str]], tokens: list[str]) -> list[float]:
    """A token has arrived when its last character has."""
    received = list(accumulate(len(delta) for _, delta in deltas))
    return [deltas[bisect_left(received, end)][0] for end in accumulate(map(len, tokens))]
