"""Refuses an oversized body unread, with the limit named."""

from collections.abc import Mapping

from starlette.datastructures import Headers
from starlette.types import ASGIApp, Receive, Scope, Send

from deskhand.api.errors import refuse

# The official client sends its whole history with every message.
MAX_BODY_BYTES = 2_000_000


class DeclaredSizeLimit:
    """FastAPI's own limit also covers bodies of undeclared size, but gives no cause."""

    def __init__(self, app: ASGIApp, larger: Mapping[str, int]) -> None:
        """`larger` has the limits of the paths that take more."""
        self._app = app
        self._larger = larger

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        app, limit = self._app, self._larger.get(scope.get("path", ""), MAX_BODY_BYTES)
        if scope["type"] == "http" and int(Headers(scope=scope).get("content-length", 0)) > limit:
            message = f"The request body is too large: the limit is {limit:,} bytes."
            app = refuse(413, "body_too_large", message)
        await app(scope, receive, send)
