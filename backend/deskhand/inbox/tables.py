"""One row for each conversation, arranged so that every list is a stretch of an index."""

from sqlalchemy import Column, Double, ForeignKey, Index, Integer, String, Table

from deskhand.conversations.tables import threads
from deskhand.kit.database import metadata

inbox = Table(
    "inbox",
    metadata,
    # It rises each time that the row is written, and numbers the row's words in the search index.
    Column("position", Integer, primary_key=True, autoincrement=False),
    Column("thread_id", String, ForeignKey(threads.c.id), nullable=False, unique=True),
    Column("last_event", Integer, nullable=False),
    Column("box", String, nullable=False),
    Column("priority", Double, nullable=False),
    Column("assignee_id", String),
    Column("assignee_name", String),
    Column("waiting_since", Double),
    Column("asked_at", Double, nullable=False),
    Column("speaker", String, nullable=False),
    Column("preview", String, nullable=False),
    Index("inbox_by_box", "box", "priority", "position"),
    Index("inbox_by_assignee", "assignee_id", "priority", "position"),
)
