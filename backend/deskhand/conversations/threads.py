"""Threads, and who may reach them. A visitor's every way in passes `find_thread`."""

import time
from dataclasses import dataclass

from sqlalchemy import Connection, bindparam, func, select

from deskhand.conversations.links import hand_on_links, linked_threads
from deskhand.conversations.tables import erased_threads, events, threads
from deskhand.identity.visitors import Visitor
from deskhand.kit.errors import NotFoundError, TooLargeError
from deskhand.kit.sentences import shorten
from deskhand.kit.tokens import token_hash

_TITLE_LENGTH = 80
_MOST_LISTED = 100
_THREADS = select(*threads.c["id", "owner", "title", "updated_at", "placeholders"])
_BY_ID = _THREADS.where(threads.c.id == bindparam("id"))
_ERASED = select(erased_threads).where(erased_threads.c.thread_hash == bindparam("hash"))
_AMPLE_EVENT = 20_000
_UNMEASURED = select(func.coalesce(func.sum(func.length(events.c.body)), 0)).where(
    events.c.thread_id == threads.c.id, events.c.id > threads.c.measured_to
)
_INSERT = threads.insert()
_UPDATE = threads.update().where(threads.c.id == bindparam("thread"))
_MEASURE = _UPDATE.values(
    length=threads.c.length + _UNMEASURED.scalar_subquery(), measured_to=bindparam("newest")
).returning(threads.c.length)


@dataclass(frozen=True)
class Thread:
    id: str
    owner: str
    title: str
    updated_at: float
    placeholders: dict[str, str]

    def is_owned_by(self, visitor: Visitor) -> bool:
        """Anyone else came in by an emailed link."""
        return self.owner == visitor.owner_key


def find_thread(db: Connection, visitor: Visitor, thread_id: str) -> Thread | None:
    """The visitor's thread, or None if the id is still free."""
    row = db.execute(_BY_ID, {"id": thread_id}).first()
    if row is None:
        if db.execute(_ERASED, {"hash": token_hash(thread_id)}).first():
            raise _not_yours()
        return None
    thread = Thread(*row)
    if not (thread.is_owned_by(visitor) or thread.id in linked_threads(db, visitor)):
        raise _not_yours()
    return thread


def access_thread(db: Connection, visitor: Visitor, thread_id: str) -> Thread:
    thread = find_thread(db, visitor, thread_id)
    if thread is None:
        raise _not_yours()
    return thread


def require_room(db: Connection, thread_id: str, newest_event: int, longest: int) -> None:
    """A thread of few events is not measured, and a long one only from where it last was."""
    if newest_event * _AMPLE_EVENT < longest:
        return
    if db.execute(_MEASURE, {"thread": thread_id, "newest": newest_event}).scalar_one() >= longest:
        raise TooLargeError("thread_full", "This conversation is full. Start a new one.")


def thread_for_staff(db: Connection, thread_id: str) -> Thread:
    row = db.execute(_BY_ID, {"id": thread_id}).first()
    if row is None:
        raise NotFoundError("thread_not_found", "This conversation does not exist.")
    return Thread(*row)


def list_threads(db: Connection, visitor: Visitor) -> list[Thread]:
    theirs = threads.c.owner == visitor.owner_key
    linked = linked_threads(db, visitor)
    rows = db.execute(
        _THREADS.where(theirs | threads.c.id.in_(linked) if linked else theirs)
        .order_by(threads.c.updated_at.desc(), threads.c.id)
        .limit(_MOST_LISTED)
    )
    return [Thread(*row) for row in rows]


def create_thread(
    db: Connection, visitor: Visitor, thread_id: str, opening: str, placeholders: dict[str, str]
) -> None:
    values = {"id": thread_id, "owner": visitor.owner_key, "title": shorten(opening, _TITLE_LENGTH)}
    db.execute(_INSERT, values | {"updated_at": time.time(), "placeholders": placeholders})


def touch_thread(db: Connection, thread: Thread, placeholders: dict[str, str]) -> None:
    db.execute(
        _UPDATE, {"thread": thread.id, "updated_at": time.time(), "placeholders": placeholders}
    )


def transfer_threads(db: Connection, guest: Visitor, customer: Visitor) -> list[str]:
    hand_on_links(db, guest, customer)
    owned = threads.c.owner == guest.owner_key
    moving = threads.update().where(owned).values(owner=customer.owner_key)
    return list(db.scalars(moving.returning(threads.c.id)))


def _not_yours() -> NotFoundError:
    return NotFoundError(
        "thread_not_found", "This conversation does not exist, or belongs to another visitor."
    )
