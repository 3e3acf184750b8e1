"""Log entries as server-sent events."""

import asyncio
import time
from collections.abc import AsyncGenerator, Collection, Mapping
from contextlib import aclosing, suppress
from typing import Annotated

from fastapi import Header, Response
from starlette.types import Message, Receive, Scope, Send

from deskhand.conversations.entries import Entry

LastEventId = Annotated[
    int,
    Header(alias="Last-Event-ID", ge=0, lt=2**31, description="The last event already received"),
]
EVENT_STREAM: dict[int | str, dict[str, object]] = {
    200: {"description": "AG-UI events", "content": {"text/event-stream": {}}}
}

# Just under the 30 seconds after which the strictest proxies close a silent connection.
_SECONDS_BETWEEN_PINGS = 25
_STALLED_READER_SECONDS = 30


def event_stream(
    batches: AsyncGenerator[list[Entry]], headers: Mapping[str, str] | None = None
) -> Response:
    return FrameStream(_frames(batches), headers)


class FrameStream(Response):
    """Sends frames until they end, or their reader leaves or stalls.

    Thousands of these stand idle, and sse-starlette's take more memory, and more CPU for a ping.
    """

    media_type = "text/event-stream"

    def __init__(
        self, frames: AsyncGenerator[bytes], headers: Mapping[str, str] | None = None
    ) -> None:
        self._frames = frames
        self.status_code, self.background = 200, None
        self.init_headers({"X-Accel-Buffering": "no", **(headers or {})})

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        await send({"type": "http.response.start", "status": 200, "headers": self.raw_headers})
        tasks = asyncio.create_task(self._write(send)), asyncio.create_task(_departure(receive))
        try:
            with suppress(TimeoutError):
                await _keep_alive(send, until_any_of=tasks)
        finally:
            for task in tasks:
                task.cancel()
            await asyncio.wait(tasks)

    async def _write(self, send: Send) -> None:
        async with aclosing(self._frames):
            async for frame in self._frames:
                await send(_body(frame))


async def _keep_alive(send: Send, until_any_of: Collection[asyncio.Task[None]]) -> None:
    while True:
        # On a whole second, so that many streams share each waking of the process.
        seconds = _SECONDS_BETWEEN_PINGS - time.monotonic() % 1
        done, _ = await asyncio.wait(until_any_of, timeout=seconds, return_when="FIRST_COMPLETED")
        for task in done:
            task.result()
        # Whatever holds up the frames holds this up too.
        async with asyncio.timeout(_STALLED_READER_SECONDS):
            if done:
                return await send(_body(b"", is_last=True))
            await send(_body(b": ping\n\n"))


async def _departure(receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass


def _body(data: bytes, *, is_last: bool = False) -> Message:
    return {"type": "http.response.body", "body": data, "more_body": not is_last}


async def _frames(batches: AsyncGenerator[list[Entry]]) -> AsyncGenerator[bytes]:
    async with aclosing(batches):
        async for batch in batches:
            yield "".join(f"id: {entry.id}\ndata: {entry.body}\n\n" for entry in batch).encode()
