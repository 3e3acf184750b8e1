"""A scripted OpenAI-compatible chat-completions server, on loopback.

Each request takes the next reply of the script. With none left the answer is HTTP 400, which no
client retries. A reply is plain JSON data, sent in this order, and every key is optional:

    when           it is only for a request whose messages hold this text
    status         an HTTP error instead of a stream, with `error` (its message) and `headers`
    chunks         frames for quirks: an object is sent as one `data:` event, a string as it is
    text           a string, sent a word at a time, or a list of tokens
    tool_calls     [{"name": ..., "arguments": {...} or a string, "id": optional}]
    finish_reason  by default "tool_calls" after calls, else "stop"; null ends the body with none
    usage          by default 10 prompt tokens, and one completion token a frame
    abort          true drops the TCP connection in place of the finish reason
    interval       seconds to wait before each frame
    hold_after     wait for `release` after this many frames of the above; 0 holds the headers too

In a test:

    async with serve_model() as server:  # OPENAI_BASE_URL is server.base_url
        server.queue({"text": "One two three.", "hold_after": 2})
        ...                              # start the client
        await server.held()              # "One two" has been sent
        server.release()                 # or stop the client, and: await server.hung_up()
        assert server.requests[0]["messages"][-1]["role"] == "user"
        assert server.hang_ups == []

As a process, `python backend/tests/support/model_server.py --port N`, with the model at /v1:

    PUT  /script   a JSON list of replies; replaces the script and forgets all that went before
    POST /release  lets the held replies go on, or else the next one that comes to its hold
    GET  /state    {"requests": [body], "hang_ups": [request index], "held": count, "queued": count}
"""

import argparse
import asyncio
import json
import re
from collections import deque
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager
from itertools import count
from typing import Any

from aiohttp import web

Reply = dict[str, Any]

HOST = "127.0.0.1"
WAIT_LIMIT = 30
"""Seconds after which a wait that will never end fails its test."""

_call_numbers = count(1)


def chunk(delta: dict[str, Any] | None, finish_reason: str | None = None) -> dict[str, Any]:
    """One well-formed chunk, for a reply's `chunks`."""
    return _envelope(choices=[{"index": 0, "delta": delta, "finish_reason": finish_reason}])


def _envelope(**fields: Any) -> dict[str, Any]:
    return {
        "id": "chatcmpl-scripted",
        "object": "chat.completion.chunk",
        "created": 1,
        "model": "scripted",
        **fields,
    }


def _text_chunks(text: str | list[str]) -> list[dict[str, Any]]:
    tokens = re.findall(r"\s*\S+|\s+", text) if isinstance(text, str) else text
    return [chunk({"content": token}) for token in tokens]


def _call_chunks(calls: list[dict[str, Any]]) -> Iterator[dict[str, Any]]:
    for index, call in enumerate(calls):
        arguments = call.get("arguments", {})
        text = arguments if isinstance(arguments, str) else json.dumps(arguments)
        opening = {
            "index": index,
            "id": call.get("id", f"call_{next(_call_numbers)}"),
            "type": "function",
            "function": {"name": call["name"], "arguments": ""},
        }
        yield chunk({"tool_calls": [opening]})
        for start in range(0, len(text), 8):
            fragment = {"index": index, "function": {"arguments": text[start : start + 8]}}
            yield chunk({"tool_calls": [fragment]})


def _content(reply: Reply) -> list[Any]:
    return [
        *reply.get("chunks", []),
        *_text_chunks(reply.get("text", [])),
        *_call_chunks(reply.get("tool_calls", [])),
    ]


def _ending(reply: Reply, tokens: int) -> list[Any]:
    reason = reply.get("finish_reason", "tool_calls" if reply.get("tool_calls") else "stop")
    if reason is None or reply.get("abort"):
        return []
    counted = {"prompt_tokens": 10, "completion_tokens": tokens, "total_tokens": 10 + tokens}
    usage = _envelope(choices=[], usage=reply.get("usage", counted))
    return [chunk({}, reason), usage, "data: [DONE]\n\n"]


def _encode(frame: Any) -> bytes:
    text = frame if isinstance(frame, str) else f"data: {json.dumps(frame)}\n\n"
    # U+DC80 to U+DCFF in a raw string stand for single bytes, so a script can split a character.
    return text.encode(errors="surrogateescape")


def _error_response(reply: Reply) -> web.Response:
    body = {"error": {"message": reply.get("error", "Scripted failure."), "type": "scripted"}}
    return web.json_response(body, status=reply["status"], headers=reply.get("headers"))


class ModelServer:
    def __init__(self) -> None:
        self.base_url = ""
        self.requests: list[dict[str, Any]] = []
        self.headers: list[dict[str, str]] = []
        """Each request's headers, with their names in lower case."""
        self.hang_ups: list[int] = []
        """The indexes of the requests whose client left before the reply's end."""
        self._script: deque[Reply] = deque()
        self._holds: list[asyncio.Event] = []
        self._released_early = False
        self._changed = asyncio.Event()

    @property
    def settings(self) -> dict[str, str]:
        """For a Deskhand in this process."""
        return {"model": "scripted", "openai_base_url": self.base_url}

    @property
    def variables(self) -> dict[str, str]:
        """For one in a process of its own."""
        return {"DESKHAND_MODEL": "scripted", "OPENAI_BASE_URL": self.base_url}

    def queue(self, *replies: Reply) -> None:
        self._script.extend(replies)

    def reset(self, *replies: Reply) -> None:
        self._script = deque(replies)
        self.release()
        self._released_early = False
        self.requests, self.headers, self.hang_ups = [], [], []

    def release(self) -> None:
        self._released_early = not self._holds
        while self._holds:
            self._holds.pop().set()

    async def held(self, replies: int = 1) -> None:
        """Wait until this many replies are at their hold."""
        await self._until(lambda: len(self._holds) >= replies)

    async def hung_up(self, replies: int = 1) -> None:
        """Wait until the clients of this many replies have left early."""
        await self._until(lambda: len(self.hang_ups) >= replies)

    def application(self) -> web.Application:
        app = web.Application()
        app.router.add_post("/v1/chat/completions", self._complete)
        app.router.add_put("/script", self._put_script)
        app.router.add_post("/release", self._post_release)
        app.router.add_get("/state", self._get_state)
        return app

    async def _until(self, is_true: Callable[[], bool]) -> None:
        async with asyncio.timeout(WAIT_LIMIT):
            while not is_true():
                self._changed.clear()
                await self._changed.wait()

    async def _complete(self, request: web.Request) -> web.StreamResponse:
        body = await request.json()
        index, hang_ups = len(self.requests), self.hang_ups
        self.requests.append(body)
        self.headers.append({name.lower(): value for name, value in request.headers.items()})
        try:
            return await self._play(self._next_reply(body), request)
        except (asyncio.CancelledError, ConnectionError):
            hang_ups.append(index)
            self._changed.set()
            raise asyncio.CancelledError from None

    def _next_reply(self, body: dict[str, Any]) -> Reply:
        for reply in self._script:
            if reply.get("when", "") in json.dumps(body["messages"], ensure_ascii=False):
                self._script.remove(reply)
                return reply
        return {"status": 400, "error": "The script has no reply left."}

    async def _play(self, reply: Reply, request: web.Request) -> web.StreamResponse:
        await self._hold_if_due(reply, sent=0)
        if "status" in reply:
            return _error_response(reply)
        response = web.StreamResponse(headers={"Content-Type": "text/event-stream"})
        await response.prepare(request)
        content = _content(reply)
        for sent, frame in enumerate(content, start=1):
            await asyncio.sleep(reply.get("interval", 0))
            await response.write(_encode(frame))
            await self._hold_if_due(reply, sent)
        if reply.get("abort") and request.transport:
            request.transport.abort()
        else:
            await response.write_eof(b"".join(map(_encode, _ending(reply, len(content)))))
        return response

    async def _hold_if_due(self, reply: Reply, sent: int) -> None:
        if reply.get("hold_after") != sent:
            return
        if self._released_early:
            self._released_early = False
            return
        hold = asyncio.Event()
        self._holds.append(hold)
        self._changed.set()
        try:
            await hold.wait()
        finally:
            if hold in self._holds:
                self._holds.remove(hold)

    async def _put_script(self, request: web.Request) -> web.Response:
        self.reset(*await request.json())
        return await self._get_state(request)

    async def _post_release(self, request: web.Request) -> web.Response:
        self.release()
        return await self._get_state(request)

    async def _get_state(self, _: web.Request) -> web.Response:
        return web.json_response(
            {
                "requests": self.requests,
                "hang_ups": self.hang_ups,
                "held": len(self._holds),
                "queued": len(self._script),
            }
        )


@asynccontextmanager
async def serve_model(server: ModelServer | None = None) -> AsyncIterator[ModelServer]:
    server = server or ModelServer()
    # Cancelling a handler is how a hang-up shows while its reply is held.
    runner = web.AppRunner(server.application(), handler_cancellation=True, shutdown_timeout=0.01)
    await runner.setup()
    try:
        await web.TCPSite(runner, HOST, 0).start()
        server.base_url = f"http://{HOST}:{runner.addresses[0][1]}/v1"
        yield server
    finally:
        await runner.cleanup()


def main() -> None:
    parser = argparse.ArgumentParser(description="A scripted chat-completions server.")
    parser.add_argument("--port", type=int, required=True)
    web.run_app(
        ModelServer().application(),
        host=HOST,
        port=parser.parse_args().port,
        handler_cancellation=True,
        shutdown_timeout=0.01,
    )


if __name__ == "__main__":
    main()
