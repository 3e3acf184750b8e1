"""Refuses an oversized body unread, with the limit named."""

from starlette.datastructures import Headers
from starlette.requests import Request
from starlette.responses import Response
from starlette.types import ASGIApp, Receive, Scope, Send

from deskhand.api.console.knowledge_files import LARGER_BODIES
from deskhand.api.errors import refuse

# The official client sends its whole history with every message.
MAX_BODY_BYTES = 2_000_000


class DeclaredSizeLimit:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        app, limit = self._app, _limit_of(scope)
        if scope["type"] == "http" and int(Headers(scope=scope).get("content-length", 0)) > limit:
            app = _too_large(limit)
        await app(scope, receive, send)


async def name_the_limit(request: Request, _error: Exception) -> Response:
    """FastAPI stops a body of undeclared size, but gives no cause."""
    return _too_large(_limit_of(request.scope))


def _limit_of(scope: Scope) -> int:
    return LARGER_BODIES.get(scope.get("path", ""), MAX_BODY_BYTES)


def _too_large(limit: int) -> Response:
    message = f"The request body is too large: the limit is {limit:,} bytes."
    return refuse(413, "body_too_large", message)
