"""Copies of a thread that was really held, since holding each would take minutes."""

from uuid import uuid4

from sqlalchemy import Connection, literal, select

from deskhand.conversations.tables import events, runs, threads
from deskhand.quality.facts import turn_facts
from deskhand.quality.reviews import reviews

_KEYS = threads.c.id, *(table.c.thread_id for table in (runs, events, turn_facts, reviews))


def copy_thread(db: Connection, thread_id: str) -> str:
    """Gives the copy's id. The server files and counts it after its next turn."""
    copy = str(uuid4())
    for key in _KEYS:
        columns = (literal(copy) if column is key else column for column in key.table.c)
        rows = select(*columns).where(key == thread_id)
        db.execute(key.table.insert().from_select(key.table.c.keys(), rows))
    return copy
