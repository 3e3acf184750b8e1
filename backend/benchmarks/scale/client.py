"""A client that holds one thread, as the chat page or a stock AG-UI client does."""

import time
from collections.abc import Sequence
from dataclasses import dataclass, field
from uuid import uuid4

import aiohttp
import orjson

from benchmarks.wide.table import expect
from deskhand.conversations.transcript import Json


@dataclass(frozen=True)
class Turn:
    events: list[Json]
    seconds: float
    """From the request until the end of its stream."""

    @property
    def text(self) -> str:
        return "".join(e["delta"] for e in self.events if e["type"] == "TEXT_MESSAGE_CONTENT")


@dataclass(frozen=True)
class Client:
    http: aiohttp.ClientSession
    headers: dict[str, str]
    thread_id: str = field(default_factory=lambda: str(uuid4()))

    async def ask(self, question: str, history: Sequence[Json] = ()) -> Turn:
        messages = [*history, {"id": str(uuid4()), "role": "user", "content": question}]
        body = orjson.dumps(
            {"threadId": self.thread_id, "runId": str(uuid4()), "messages": messages}
        )
        headers, began = self.headers | {"Content-Type": "application/json"}, time.perf_counter()
        async with self.http.post("/api/agent", data=body, headers=headers) as response:
            stream = await response.read()
        seconds, events = time.perf_counter() - began, events_in(stream)
        expect(events and events[-1].get("outcome") == {"type": "success"}, stream[-500:])
        return Turn(events, seconds)

    async def follow(self) -> aiohttp.ClientResponse:
        return await self.http.get(f"/api/threads/{self.thread_id}/events", headers=self.headers)


def connection_to(url: str) -> aiohttp.ClientSession:
    """Each request connects anew, as a shopper's does after a few seconds of thought."""
    connector = aiohttp.TCPConnector(limit=0, force_close=True)
    timeout = aiohttp.ClientTimeout(total=None, sock_read=120)
    return aiohttp.ClientSession(url, connector=connector, timeout=timeout)


def events_in(stream: bytes) -> list[Json]:
    return [orjson.loads(line[5:]) for line in stream.split(b"\n") if line.startswith(b"data:")]
