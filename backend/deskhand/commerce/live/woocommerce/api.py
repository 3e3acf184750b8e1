"""Calls to WordPress's REST API, and what its refusals mean."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress
from functools import partial
from http import HTTPStatus
from typing import Any, TypeVar

from deskhand.commerce.live.connector import Access
from deskhand.commerce.live.errors import (
    ShopDeniedError,
    ShopDownError,
    ShopError,
    ShopRefusedError,
)
from deskhand.commerce.live.http import Reply, ShopHttp, patiently
from deskhand.commerce.live.woocommerce.keys import Query, Way, ways_in

T = TypeVar("T")
R = TypeVar("R")

_AT_ONCE = 4
_KEYS = "WooCommerce > Settings > Advanced > REST API"
_BAD_KEY = (
    f"WooCommerce does not accept the key. Compare DESKHAND_SHOP_KEY and DESKHAND_SHOP_SECRET with "
    f"those from {_KEYS}, and give the key Read or Read/Write permission."
)
_READ_ONLY = (
    f"The key may not change orders, which shop.cancel_orders needs. "
    f"Give it Read/Write permission in {_KEYS}."
)
_PLAIN_PERMALINKS = (
    "WordPress has plain permalinks, with which WooCommerce takes no key. "
    "Choose any other structure in Settings > Permalinks."
)


class UnknownIdError(ShopRefusedError):
    """WooCommerce itself says that it has no such record, which a bare 404 does not."""


class NoRouteError(ShopDeniedError):
    pass


class Api:
    def __init__(self, access: Access) -> None:
        self._ways = ways_in(access)
        self._http = ShopHttp(access.settings.address)

    async def get(self, operation: str, route: str, query: Query | None = None) -> Reply:
        return await self._with_key(operation, "GET", route, query or {})

    async def get_first(self, operation: str, route: str, query: Query | None = None) -> Reply:
        """Opens a sync or a check, where plain permalinks would look like a wrong address."""
        try:
            return await self.get(operation, route, query)
        except ShopError:
            if await self._has_plain_permalinks():
                raise ShopDeniedError(_PLAIN_PERMALINKS) from None
            raise

    async def put(self, operation: str, route: str, changes: dict[str, str]) -> Reply:
        return await self._with_key(operation, "PUT", route, {}, json=changes)

    async def get_public(self, operation: str, route: str, query: Query) -> Reply:
        """WordPress's own routes take no WooCommerce key, so they show what any visitor sees."""
        send = partial(self._http.send, operation, "GET", f"/wp-json/{route}", params=query)
        reply = await patiently(send)
        if reply.status != HTTPStatus.OK and _code(reply):
            raise ShopDeniedError(
                f"WordPress does not let visitors list its {operation}. Allow /wp-json/{route} in "
                "its security plugin, or set shop.pages to false."
            )
        return _accepted(operation, "GET", reply)

    async def aclose(self) -> None:
        await self._http.aclose()

    async def _with_key(
        self, operation: str, method: str, route: str, query: Query, **options: Any
    ) -> Reply:
        path = f"/wp-json/wc/v3/{route}"

        def send(way: Way) -> Awaitable[Reply]:
            return self._http.send(operation, method, path, **way(method, path, query), **options)

        # Nothing is done for a request that gets 401, so even a write may go again.
        for way in self._ways:
            reply = await patiently(partial(send, way))
            if reply.status != HTTPStatus.UNAUTHORIZED:
                self._ways = [way, *(other for other in self._ways if other is not way)]
                break
        return _accepted(operation, method, reply)

    async def _has_plain_permalinks(self) -> bool:
        """Then the API answers only to a query, where WooCommerce takes no key."""
        return not await self._answers("/wp-json/", {}) and await self._answers(
            "/", {"rest_route": "/"}
        )

    async def _answers(self, path: str, query: Query) -> bool:
        with suppress(ShopError):
            reply = await self._http.send("index", "GET", path, params={**query, "_fields": "name"})
            return isinstance(reply.json(), dict)
        return False


async def each(call: Callable[[T], Awaitable[R]], sources: Iterable[T]) -> list[R]:
    """A few at a time, since a small host has few PHP workers. One failure ends the rest."""
    places = asyncio.Semaphore(_AT_ONCE)

    async def in_turn(source: T) -> R:
        async with places:
            return await call(source)

    try:
        async with asyncio.TaskGroup() as group:
            tasks = [group.create_task(in_turn(source)) for source in sources]
    except ExceptionGroup as failures:
        raise failures.exceptions[0] from None
    return [task.result() for task in tasks]


def _accepted(operation: str, method: str, reply: Reply) -> Reply:
    """Errors are told apart by their codes. Their messages are translated, and may quote input."""
    if reply.status == HTTPStatus.OK and not reply.body.lstrip().startswith(b"<"):
        return reply
    code = _code(reply)
    if not code:
        raise _not_the_api(operation, reply.status)
    if reply.status == HTTPStatus.UNAUTHORIZED:
        raise ShopDeniedError(_BAD_KEY if method == "GET" else _READ_ONLY)
    if reply.status == HTTPStatus.FORBIDDEN:
        raise ShopDeniedError(
            f"The key's user is refused ({operation}). In {_KEYS}, "
            "give the key to a shop manager or an administrator."
        )
    if code.startswith("woocommerce_rest_") and code.endswith("_invalid_id"):
        raise UnknownIdError(f"WooCommerce has no such record ({operation}).")
    if code == "rest_no_route":
        raise NoRouteError(f"WordPress has no route for {operation}. Is WooCommerce active?")
    raise ShopRefusedError(f"WooCommerce refused, with status {reply.status} ({operation}).")


def _not_the_api(operation: str, status: int) -> ShopError:
    said = f"The shop answered with a page (status {status}), and not from its API ({operation})."
    if status in (HTTPStatus.OK, HTTPStatus.NOT_FOUND):
        return ShopDownError(f"{said} Is shop.url the address of WordPress's home page?")
    return ShopDeniedError(
        f"{said} A firewall or a security plugin is in the way: let this server reach /wp-json/."
    )


def _code(reply: Reply) -> str:
    with suppress(ShopDownError):
        if isinstance(error := reply.json(), dict):
            return str(error.get("code", ""))
    return ""
