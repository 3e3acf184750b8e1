"""A chat-completions server that writes fifty tokens a second and notes when each was due."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from itertools import count, pairwise
from typing import Any

import orjson
from aiohttp import web

from benchmarks.paced.shop import answer_tokens, kind_named_in

Json = dict[str, Any]

HOST = "127.0.0.1"
TOKEN_SECONDS = 1 / 50
ARGUMENT_FRAGMENTS = 8
_OWN_CALL = "paced_"


@dataclass(frozen=True)
class Answer:
    tokens: list[str]
    started: float

    def due(self, index: int) -> float:
        return _due(self.started, index)


class PacedModel:
    def __init__(self) -> None:
        self.base_url = ""
        self.insists_on_own_call = False
        """Whether it calls a tool even when it is handed a look-up that was made for it."""
        self.calls = 0
        self.answers: dict[str, Answer] = {}
        self._serials = count()

    async def complete(self, request: web.Request) -> web.StreamResponse:
        self.calls += 1
        messages = orjson.loads(await request.read())["messages"]
        asked_at = max(at for at, message in enumerate(messages) if message["role"] == "user")
        question, serial = messages[asked_at]["content"], next(self._serials)
        started = time.perf_counter()
        if not self._has_looked_up(messages[asked_at:]):
            return await _stream(request, _call_deltas(question, serial), "tool_calls", started)
        tokens = answer_tokens(question, serial)
        self.answers["".join(tokens)] = Answer(tokens, started)
        return await _stream(request, [{"content": token} for token in tokens], "stop", started)

    def _has_looked_up(self, turn: list[Json]) -> bool:
        prefix = _OWN_CALL if self.insists_on_own_call else ""
        results = [message for message in turn if message["role"] == "tool"]
        return any(result["tool_call_id"].startswith(prefix) for result in results)


@asynccontextmanager
async def serve_paced_model() -> AsyncIterator[PacedModel]:
    model, app = PacedModel(), web.Application()
    app.router.add_post("/v1/chat/completions", model.complete)
    runner = web.AppRunner(app, access_log=None, handler_cancellation=True)
    await runner.setup()
    try:
        await web.TCPSite(runner, HOST, 0).start()
        model.base_url = f"http://{HOST}:{runner.addresses[0][1]}/v1"
        yield model
    finally:
        await runner.cleanup()


def _due(started: float, index: int) -> float:
    return started + (index + 1) * TOKEN_SECONDS


def _call_deltas(question: str, serial: int) -> list[Json]:
    arguments = orjson.dumps({"query": kind_named_in(question)}).decode()
    cuts = [len(arguments) * n // ARGUMENT_FRAGMENTS for n in range(ARGUMENT_FRAGMENTS + 1)]
    calls: list[Json] = [
        {"index": 0, "function": {"arguments": arguments[start:end]}}
        for start, end in pairwise(cuts)
    ]
    calls[0] |= {"id": f"{_OWN_CALL}{serial}", "type": "function"}
    calls[0]["function"]["name"] = "search_products"
    return [{"tool_calls": [call]} for call in calls]


async def _stream(
    request: web.Request, deltas: list[Json], finish_reason: str, started: float
) -> web.StreamResponse:
    response = web.StreamResponse(headers={"Content-Type": "text/event-stream"})
    await response.prepare(request)
    for index, delta in enumerate(deltas):
        await asyncio.sleep(_due(started, index) - time.perf_counter())
        await response.write(_frame(choices=[{"index": 0, "delta": delta, "finish_reason": None}]))
    usage = {"prompt_tokens": 0, "completion_tokens": len(deltas), "total_tokens": len(deltas)}
    finish = _frame(choices=[{"index": 0, "delta": {}, "finish_reason": finish_reason}])
    await response.write_eof(finish + _frame(choices=[], usage=usage) + b"data: [DONE]\n\n")
    return response


def _frame(**fields: Any) -> bytes:
    chunk = {"id": "chatcmpl-1", "object": "chat.completion.chunk", "created": 1, "model": "paced"}
    return b"data: " + orjson.dumps(chunk | fields) + b"\n\n"
