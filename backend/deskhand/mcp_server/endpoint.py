"""`/mcp`: lets in callers with a key. The SDK is loaded for the first of them, not at the start."""

import asyncio
import re
from collections.abc import Callable

from starlette.requests import Request
from starlette.routing import BaseRoute, Route
from starlette.types import ASGIApp, Receive, Scope, Send

from deskhand.agents.shop import Shop
from deskhand.commerce.order_book import Asker
from deskhand.identity.api_keys import ApiKey, authenticate_key
from deskhand.identity.customers import IdentityTokens
from deskhand.identity.headers import customer_in, key_in
from deskhand.identity.visitors import Visitor
from deskhand.kit.database import Database
from deskhand.kit.errors import ForbiddenError
from deskhand.kit.networks import address_of
from deskhand.kit.rates import per_minute
from deskhand.kit.telemetry.spans import Tracer
from deskhand.kit.throttle import Counter, Throttle
from deskhand.mcp_server.caller import CATALOG, ORDERS, Caller

_LOOPBACK = re.compile(r"http://(?P<host>(localhost|127\.0\.0\.1|\[::1\])(:\d+)?)")


def mcp_routes(
    database: Database, identity: IdentityTokens, shop: Callable[[], Shop], tracer: Tracer
) -> list[BaseRoute]:
    return [Route("/mcp", _Endpoint(database, identity, shop, tracer))]


class _Endpoint:
    def __init__(
        self, database: Database, identity: IdentityTokens, shop: Callable[[], Shop], tracer: Tracer
    ) -> None:
        self._database = database
        self._identity = identity
        self._shop = shop
        self._tracer = tracer
        rate = per_minute(shop().business.limits.mcp_requests_per_minute)
        self._requests = Throttle(Counter(database), "mcp", rate)
        self._over_http: Callable[[Caller, str], ASGIApp] | None = None

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = Request(scope)
        _refuse_pages(request)
        key = await self._admit(request)
        asker = self._asker(request, key)
        caller = Caller(asker, key.scopes, self._database, self._current_shop, self._tracer)
        self._over_http = self._over_http or await asyncio.to_thread(_load_transport)
        await self._over_http(caller, self._shop().business.name)(scope, receive, send)

    async def _admit(self, request: Request) -> ApiKey:
        key = await self._database.run(authenticate_key, key_in(request.headers))
        key.require(CATALOG, ORDERS)
        await self._requests.admit(key.id, "This API key has made too many requests in a minute.")
        return key

    def _asker(self, request: Request, key: ApiKey) -> Asker:
        """A key counts as one visitor, so connecting again earns a guesser no more tries."""
        customer = customer_in(request.headers, self._identity)
        return Asker(Visitor(f"key:{key.id}", customer), address_of(request))

    async def _current_shop(self) -> Shop:
        return self._shop()


def _refuse_pages(request: Request) -> None:
    """Stricter than the rest of the server, which trusts the storefront and any name that points
    here. A key has no place in a page, and only a loopback name cannot be someone else's."""
    if (origin := request.headers.get("origin")) is None:
        return
    local = _LOOPBACK.fullmatch(origin)
    if not local or local["host"] != request.headers.get("host"):
        raise ForbiddenError("origin_not_allowed", "Web pages may not call /mcp.")


def _load_transport() -> Callable[[Caller, str], ASGIApp]:
    from deskhand.mcp_server.server import over_http

    return over_http
