"""A model that streams, or fails to, and a business's own tool, which notes every call."""

import asyncio
import socket
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from itertools import count
from typing import Any

import uvicorn
from mcp.server.mcpserver import Context, MCPServer

from benchmarks.faulting.invariants import Json
from benchmarks.paced.answers import script
from tests.support.model_server import HOST, ModelServer

BOOK = "Book a court"
GREETING = "Hello J"
"""How the model's answers begin, and none of the extractive engine's."""

_TOKENS = 48


class Model(ModelServer):
    def __init__(self, token_seconds: float) -> None:
        super().__init__()
        self.quirk: Json = {}
        """Laid over every reply."""
        self._token_seconds = token_seconds
        self._serials = count()

    def _next_reply(self, body: Json) -> Json:
        said = [each["content"] for each in body["messages"] if each["role"] == "user"]
        # A change of tools is announced in the user's role too.
        question = [text for text in said if not text.startswith("<system>")][-1]
        if BOOK in question:
            return {"tool_calls": [{"name": "book", "arguments": {}}]} | self.quirk
        tokens = script(question, next(self._serials), _TOKENS).tokens
        return {"text": tokens, "interval": self._token_seconds} | self.quirk


class Courts:
    def __init__(self, call_seconds: float) -> None:
        self.url = ""
        self.booked: list[str] = []
        self.under_way: Counter[str] = Counter()
        """By the server that calls, whose name is its token."""
        self._call_seconds = call_seconds

    async def book(self, context: Context[Any, Any], reference: str) -> str:
        """Books a court."""
        caller = (context.headers or {})["authorization"].removeprefix("Bearer ")
        self.booked.append(reference)
        self.under_way[caller] += 1
        try:
            await asyncio.sleep(self._call_seconds)
        finally:
            self.under_way[caller] -= 1
        return "Your court is booked."


@asynccontextmanager
async def serve_courts(call_seconds: float) -> AsyncIterator[Courts]:
    courts, tools = Courts(call_seconds), MCPServer[Any]("courts", log_level="CRITICAL")
    tools.add_tool(courts.book)
    app = tools.streamable_http_app()
    server = uvicorn.Server(uvicorn.Config(app, log_level="critical", timeout_graceful_shutdown=1))
    with socket.create_server((HOST, 0)) as listener:
        courts.url = f"http://{HOST}:{listener.getsockname()[1]}/mcp"
        serving = asyncio.create_task(server.serve([listener]))
        try:
            yield courts
        finally:
            server.should_exit = True
            await serving
