"""The lists of conversations, their search, and word of changes to them."""

import asyncio
from collections.abc import AsyncGenerator
from datetime import datetime
from typing import Annotated

from fastapi import APIRouter, Query, Response

from deskhand.api.console.access import Working
from deskhand.api.streams import FrameStream
from deskhand.conversations.log import EventLog
from deskhand.inbox import lists
from deskhand.inbox.clerk import Clerk
from deskhand.inbox.filing import Box
from deskhand.inbox.lines import Speaker
from deskhand.kit.camel import CamelModel
from deskhand.kit.database import Database

_SECONDS_BETWEEN_SIGNALS = 0.5
_SIGNAL = b"data: {}\n\n"

Which = Annotated[lists.ListName, Query(alias="list")]
Search = Annotated[str, Query(max_length=200, description="Searches every list")]
After = Annotated[
    str | None,
    Query(
        pattern=r"^-?[0-9]{1,12}\.[0-9]{1,20}_[0-9]{1,18}$", description="The page before's `next`"
    ),
]


class Conversation(CamelModel, from_attributes=True):
    id: str
    box: Box
    name: str | None
    speaker: Speaker
    preview: str
    assignee_name: str | None
    waiting_since: datetime | None
    updated_at: datetime


class Page(CamelModel):
    conversations: list[Conversation]
    next: str | None


class Overview(CamelModel):
    counts: dict[str, int]
    """Each stops at `mostCounted`."""
    most_counted: int = lists.MOST_COUNTED
    newest_waiting: Conversation | None
    newest_unanswered: Conversation | None
    """Of the member's own chats in which the shopper wrote last."""


def routes(database: Database, event_log: EventLog, clerk: Clerk) -> APIRouter:
    router = APIRouter(prefix="/inbox")

    @router.get("")
    async def conversations(
        member: Working, which: Which = "waiting", q: Search = "", after: After = None
    ) -> Page:
        await clerk.catch_up()
        if q.strip():
            return _page(await database.run(lists.search_page, q, _cursor(after)))
        return _page(await database.run(lists.list_page, which, member, _cursor(after)))

    @router.get("/overview")
    async def overview(member: Working) -> Overview:
        await clerk.catch_up()
        newest = await database.run(lists.newest_waiting)
        own = await database.run(lists.newest_unanswered, member)
        return Overview(
            counts=await database.run(lists.counts, member),
            newest_waiting=Conversation.model_validate(newest) if newest else None,
            newest_unanswered=Conversation.model_validate(own) if own else None,
        )

    @router.get("/changes", response_class=Response)
    async def changes() -> Response:
        """An empty event at once, and another whenever the lists may have changed."""
        return FrameStream(_signals(event_log))

    return router


async def _signals(event_log: EventLog) -> AsyncGenerator[bytes]:
    with event_log.endings() as endings:
        yield _SIGNAL
        while await endings.has_more():
            endings.take()
            yield _SIGNAL
            await asyncio.sleep(_SECONDS_BETWEEN_SIGNALS)


def _cursor(after: str | None) -> lists.Cursor:
    if after is None:
        return lists.Cursor()
    priority, position = after.split("_")
    return lists.Cursor(float(priority), int(position))


def _page(found: list[lists.Listed]) -> Page:
    following = "_".join(map(str, found[-1].cursor)) if len(found) == lists.PAGE else None
    return Page(conversations=list(map(Conversation.model_validate, found)), next=following)
