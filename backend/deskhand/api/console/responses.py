"""What holds for every console response, whichever feature made it."""

from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from deskhand.api.console.cookies import read_cookie
from deskhand.identity.staff_sessions import signed_in_member
from deskhand.kit.database import Database

PREFIX = "/api/console"


class PrivateResponses:
    """None is cached, and an event stream ends with its session, before its next event or ping."""

    def __init__(self, app: ASGIApp, database: Database) -> None:
        self._app = app
        self._database = database

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http" and scope["path"].startswith(PREFIX):
            send = _Sender(send, self._database, read_cookie(Request(scope), "session"))
        await self._app(scope, receive, send)


class _Sender:
    def __init__(self, send: Send, database: Database, session: str) -> None:
        self._send = send
        self._database = database
        self._session = session
        self._is_stream = self._has_ended = False

    async def __call__(self, message: Message) -> None:
        if message["type"] == "http.response.start":
            headers = MutableHeaders(scope=message)
            headers["Cache-Control"] = "no-store"
            self._is_stream = headers.get("content-type", "").startswith("text/event-stream")
        elif self._is_stream and not await self._database.run(signed_in_member, self._session):
            message = {"type": "http.response.body", "body": b"", "more_body": False}
        if not self._has_ended:
            is_body = message["type"] == "http.response.body"
            self._has_ended = is_body and not message.get("more_body")
            await self._send(message)
