"""Which pages may call the server from a browser."""

import re
from collections.abc import Sequence

from starlette.datastructures import Headers
from starlette.middleware.cors import CORSMiddleware
from starlette.types import ASGIApp, Receive, Scope, Send

from deskhand.api.errors import refuse
from deskhand.business.widget import ANY_PORT

_STAFF_ROUTES = "/api/console"


class OriginGuard:
    """CORS alone only hides a response. This refuses the request before it does anything."""

    def __init__(self, app: ASGIApp, origins: Sequence[str]) -> None:
        self._app = app
        self._for_shops = CORSMiddleware(
            app,
            allow_origin_regex="|".join(map(_pattern, origins)) or None,
            allow_methods=("GET", "POST", "PUT", "DELETE"),
            allow_headers=("Authorization", "Last-Event-ID"),
            expose_headers=("Retry-After", "X-Last-Event-ID"),
            allow_private_network=True,
        )

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        await (self._choose(scope) if scope["type"] == "http" else self._app)(scope, receive, send)

    def _choose(self, scope: Scope) -> ASGIApp:
        headers = Headers(scope=scope)
        origin = headers.get("origin")
        if origin is None or _is_own(origin, headers):
            return self._app
        if scope["path"].startswith(_STAFF_ROUTES):
            message = "Only the console's own pages may call this."
        elif self._for_shops.is_allowed_origin(origin):
            return self._for_shops
        else:
            message = f'Pages at "{origin[:200]}" are not among the origins in deskhand.toml.'
        return refuse(403, "origin_not_allowed", message)


def _pattern(origin: str) -> str:
    any_port = r"(:\d+)?" if origin.endswith(ANY_PORT) else ""
    return re.escape(origin.removesuffix(ANY_PORT)) + any_port


def _is_own(origin: str, headers: Headers) -> bool:
    """A proxy may change the scheme and the host, so the browser's own word comes first."""
    if site := headers.get("sec-fetch-site"):
        return site == "same-origin"
    return origin.partition("://")[2] in (headers.get("host"), headers.get("x-forwarded-host"))
