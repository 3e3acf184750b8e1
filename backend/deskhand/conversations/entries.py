"""An event as the log stores it: numbered, addressed to an audience, and encoded once."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from ag_ui.core import BaseEvent, EventType
from sqlalchemy import Connection, bindparam, func, select

from deskhand.conversations.tables import events, threads

Audience = Literal["shopper", "staff"]

_IN_THREAD = events.c.thread_id == bindparam("thread")
_FOR_SHOPPER = events.c.audience == "shopper"
_AFTER = select(events).where(_IN_THREAD, events.c.id > bindparam("after")).order_by(events.c.id)
_SEEN_BY = {"shopper": _AFTER.where(_FOR_SHOPPER), "staff": _AFTER}
_PAGE_FOR = {reader: query.limit(bindparam("most")) for reader, query in _SEEN_BY.items()}
_INSERT = events.insert()


class Entry(NamedTuple):
    thread_id: str
    id: int
    type: str
    audience: Audience
    body: str

    @property
    def starts_run(self) -> bool:
        return self.type == EventType.RUN_STARTED

    @property
    def ends_run(self) -> bool:
        return self.type in (EventType.RUN_FINISHED, EventType.RUN_ERROR)


def make_entry(
    thread_id: str, number: int, event: BaseEvent, audience: Audience = "shopper"
) -> Entry:
    body = event.model_dump_json(by_alias=True)
    if not body.isascii():
        # JSON allows these raw, but some event-stream parsers take them for line ends.
        for separator in "\x85\u2028\u2029":
            body = body.replace(separator, f"\\u{ord(separator):04x}")
    return Entry(thread_id, number, event.type.value, audience, body)


def insert_entries(db: Connection, entries: Sequence[Entry]) -> None:
    db.execute(_INSERT, [entry._asdict() for entry in entries])


def entries_after(
    db: Connection, thread_id: str, after: int, reader: Audience, most: int | None = None
) -> list[Entry]:
    """Staff read what is for the shopper too."""
    query = _PAGE_FOR[reader] if most else _SEEN_BY[reader]
    rows = db.execute(query, {"thread": thread_id, "after": after, "most": most})
    return [Entry(*row) for row in rows]


def are_stored(db: Connection, stretch: list[Entry]) -> bool:
    first = stretch[0]
    return entries_after(db, first.thread_id, first.id - 1, "staff", len(stretch)) == stretch


def entries_of_types(
    db: Connection, thread_id: str, types: Sequence[str], after: int
) -> list[Entry]:
    """For the shopper."""
    query = _SEEN_BY["shopper"].where(events.c.type.in_(types))
    return [Entry(*row) for row in db.execute(query, {"thread": thread_id, "after": after})]


def latest_of_types(db: Connection, thread_id: str, types: Sequence[str], most: int) -> list[Entry]:
    """For either audience, newest first."""
    query = select(events).where(events.c.thread_id == thread_id, events.c.type.in_(types))
    return [Entry(*row) for row in db.execute(query.order_by(events.c.id.desc()).limit(most))]


def newest_ids(db: Connection, thread_ids: Sequence[str]) -> dict[str, int]:
    newest = select(func.max(events.c.id)).where(events.c.thread_id == threads.c.id)
    query = select(threads.c.id, newest.scalar_subquery()).where(threads.c.id.in_(thread_ids))
    return {thread_id: number or 0 for thread_id, number in db.execute(query)}


def newest_id(db: Connection, thread_id: str, *, for_shopper: bool = False) -> int:
    query = select(func.max(events.c.id)).where(_IN_THREAD)
    newest: int | None = db.scalar(
        query.where(_FOR_SHOPPER) if for_shopper else query, {"thread": thread_id}
    )
    return newest or 0
