"""What shoppers thought of the answers they got."""

import time
from dataclasses import dataclass

from sqlalchemy import (
    Boolean,
    Column,
    Connection,
    Double,
    ForeignKeyConstraint,
    Index,
    String,
    Table,
    Text,
    select,
)

from deskhand.conversations.changes import note_change
from deskhand.conversations.runs import find_run
from deskhand.conversations.threads import access_thread
from deskhand.identity.visitors import Visitor
from deskhand.kit.database import metadata
from deskhand.kit.errors import NotFoundError

ratings = Table(
    "ratings",
    metadata,
    Column("thread_id", String, primary_key=True),
    Column("run_id", String, primary_key=True),
    Column("is_helpful", Boolean, nullable=False),
    Column("comment", Text, nullable=False),
    Column("rated_at", Double, nullable=False),
    ForeignKeyConstraint(["thread_id", "run_id"], ["runs.thread_id", "runs.id"]),
    Index("ratings_by_time", "rated_at"),
)


@dataclass(frozen=True)
class Rating:
    run_id: str
    is_helpful: bool
    comment: str
    """Empty where there is none. Personal data is already masked."""


def rate(db: Connection, visitor: Visitor, thread_id: str, rating: Rating) -> None:
    """Replaces the run's earlier rating, comment and all."""
    take_back(db, visitor, thread_id, rating.run_id)
    db.execute(ratings.insert(), vars(rating) | {"thread_id": thread_id, "rated_at": time.time()})


def take_back(db: Connection, visitor: Visitor, thread_id: str, run_id: str) -> None:
    access_thread(db, visitor, thread_id)
    if find_run(db, thread_id, run_id) is None:
        raise NotFoundError("run_not_found", "This conversation has no run with that id.")
    db.execute(ratings.delete().where(ratings.c.thread_id == thread_id, ratings.c.run_id == run_id))
    note_change(db, thread_id)


def ratings_in(db: Connection, visitor: Visitor, thread_id: str) -> list[Rating]:
    access_thread(db, visitor, thread_id)
    columns = select(ratings.c.run_id, ratings.c.is_helpful, ratings.c.comment)
    rows = db.execute(columns.where(ratings.c.thread_id == thread_id).order_by(ratings.c.rated_at))
    return [Rating(*row) for row in rows]
