"""The A2A routes. The SDK is slow to import, so it is loaded by the first request for them."""

import asyncio
from functools import partial
from typing import TYPE_CHECKING

from fastapi import APIRouter, Request, Response
from starlette.routing import BaseRoute

from deskhand.a2a_server.callers import identify
from deskhand.conversations.log import EventLog
from deskhand.identity.customers import IdentityTokens
from deskhand.kit.database import Database
from deskhand.turns.service import Turns

if TYPE_CHECKING:
    from deskhand.a2a_server.endpoint import Endpoint

_PATH = "/a2a"


class _LazyEndpoint:
    def __init__(self, database: Database, event_log: EventLog, turns: Turns) -> None:
        self._parts = database, event_log, turns
        self._lock = asyncio.Lock()
        self._endpoint: Endpoint | None = None

    async def get(self) -> "Endpoint":
        async with self._lock:
            self._endpoint = self._endpoint or await asyncio.to_thread(self._load)
        return self._endpoint

    def _load(self) -> "Endpoint":
        from deskhand.a2a_server.endpoint import Endpoint

        return Endpoint(*self._parts)


def a2a_routes(
    database: Database,
    event_log: EventLog,
    turns: Turns,
    identity: IdentityTokens,
    public_origin: str | None,
) -> list[BaseRoute]:
    router = APIRouter(include_in_schema=False)
    endpoint = _LazyEndpoint(database, event_log, turns)

    @router.get("/.well-known/agent-card.json")
    async def card(request: Request) -> Response:
        origin = public_origin or str(request.base_url).rstrip("/")
        return await (await endpoint.get()).card(request, origin + _PATH)

    @router.post(_PATH)
    @router.post(f"{_PATH}/")
    async def call(request: Request) -> Response:
        request.state.identify = partial(database.run, identify, request.headers, identity)
        request.state.caller = await request.state.identify()
        return await (await endpoint.get()).call(request)

    return router.routes
