"""A chat-completions server that writes fifty tokens a second and notes when each was due."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from functools import lru_cache
from itertools import count, pairwise
from ssl import SSLContext
from typing import Any

import orjson
from aiohttp import web

from benchmarks.paced.answers import Script, script
from benchmarks.paced.shop import article_named_in, kind_named_in, products_named_in

Json = dict[str, Any]

HOST = "127.0.0.1"
TOKEN_SECONDS = 1 / 50
ARGUMENT_FRAGMENTS = 8
_OWN_CALL = "paced_"


@dataclass(frozen=True)
class Answer:
    script: Script
    first_due: float

    def due(self, index: int) -> float:
        return self.first_due + index * TOKEN_SECONDS


class PacedModel:
    def __init__(self) -> None:
        self.base_url = ""
        self.insists_on_own_call = False
        """Whether it calls a tool even when it is handed a look-up that was made for it."""
        self.first_token_seconds = TOKEN_SECONDS
        self.calls = 0
        self.answers: dict[str, Answer] = {}
        self._serials = count()

    async def complete(self, request: web.Request) -> web.StreamResponse:
        self.calls += 1
        messages = orjson.loads(await request.read())["messages"]
        first_due = time.perf_counter() + self.first_token_seconds
        asked_at = max(at for at, message in enumerate(messages) if message["role"] == "user")
        question, serial = _text_of(messages[asked_at]["content"]), next(self._serials)
        if not self._can_answer(question, messages[asked_at:]):
            return await _stream(request, _call_frames(question, serial), "tool_calls", first_due)
        written = script(question, serial)
        self.answers["".join(written.tokens)] = Answer(written, first_due)
        return await _stream(request, list(map(_text_frame, written.tokens)), "stop", first_due)

    def _can_answer(self, question: str, turn: list[Json]) -> bool:
        """A result counts only if it holds the right record, or a broken tool would pass."""
        results = [message for message in turn if message["role"] == "tool"]
        own = [result for result in results if result["tool_call_id"].startswith(_OWN_CALL)]
        needed = (article_named_in(question) or products_named_in(question)[0]).url
        counted = own if own or self.insists_on_own_call else results
        is_found = any(needed in _text_of(result["content"]) for result in counted)
        if own and not is_found:
            raise web.HTTPBadRequest(text=f"The tool's result does not hold {needed}.")
        return is_found


@asynccontextmanager
async def serve_paced_model(tls: SSLContext | None = None) -> AsyncIterator[PacedModel]:
    model, app = PacedModel(), web.Application()
    app.router.add_post("/v1/chat/completions", model.complete)
    runner = web.AppRunner(app, access_log=None, handler_cancellation=True)
    await runner.setup()
    try:
        await web.TCPSite(runner, HOST, 0, ssl_context=tls).start()
        model.base_url = f"{'https' if tls else 'http'}://{HOST}:{runner.addresses[0][1]}/v1"
        yield model
    finally:
        await runner.cleanup()


def _text_of(content: str | list[Json]) -> str:
    return content if isinstance(content, str) else "".join(part["text"] for part in content)


def _call_frames(question: str, serial: int) -> list[bytes]:
    article = article_named_in(question)
    arguments = orjson.dumps({"query": article.id if article else kind_named_in(question)}).decode()
    cuts = [len(arguments) * n // ARGUMENT_FRAGMENTS for n in range(ARGUMENT_FRAGMENTS + 1)]
    calls: list[Json] = [
        {"index": 0, "function": {"arguments": arguments[start:end]}}
        for start, end in pairwise(cuts)
    ]
    calls[0] |= {"id": f"{_OWN_CALL}{serial}", "type": "function"}
    calls[0]["function"]["name"] = "search_knowledge_base" if article else "search_products"
    return [_delta_frame({"tool_calls": [call]}) for call in calls]


async def _stream(
    request: web.Request, frames: list[bytes], finish_reason: str, first_due: float
) -> web.StreamResponse:
    response = web.StreamResponse(headers={"Content-Type": "text/event-stream"})
    usage = {"prompt_tokens": 0, "completion_tokens": len(frames), "total_tokens": len(frames)}
    ending = _delta_frame({}, finish_reason) + _frame(choices=[], usage=usage) + b"data: [DONE]\n\n"
    with suppress(ConnectionError):  # A server may hang up on a run whose shopper has left.
        await response.prepare(request)
        for index, frame in enumerate(frames):
            await asyncio.sleep(first_due + index * TOKEN_SECONDS - time.perf_counter())
            await response.write(frame)
        await response.write_eof(ending)
    return response


@lru_cache(maxsize=1024)
def _text_frame(token: str) -> bytes:
    return _delta_frame({"content": token})


def _delta_frame(delta: Json, finish_reason: str | None = None) -> bytes:
    return _frame(choices=[{"index": 0, "delta": delta, "finish_reason": finish_reason}])


def _frame(**fields: Any) -> bytes:
    chunk = {"id": "chatcmpl-1", "object": "chat.completion.chunk", "created": 1, "model": "paced"}
    return b"data: " + orjson.dumps(chunk | fields) + b"\n\n"
