"""Threads, their runs and their events."""

from sqlalchemy import (
    JSON,
    BigInteger,
    Column,
    Double,
    ForeignKey,
    Index,
    Integer,
    String,
    Table,
    Text,
    text,
)

from deskhand.kit.database import metadata

threads = Table(
    "threads",
    metadata,
    Column("id", String, primary_key=True),
    Column("owner", String, nullable=False),
    Column("title", String, nullable=False),
    Column("updated_at", Double, nullable=False),
    Column("placeholders", JSON, nullable=False),
    # In characters, of the events up to the one that `measured_to` names.
    Column("length", BigInteger, nullable=False, server_default="0"),
    Column("measured_to", Integer, nullable=False, server_default="0"),
    Index("threads_by_owner", "owner", "updated_at"),
)

_LIVE = text("last_event IS NULL")

runs = Table(
    "runs",
    metadata,
    Column("thread_id", String, ForeignKey("threads.id"), primary_key=True),
    Column("id", String, primary_key=True),
    Column("first_event", Integer, nullable=False),
    Column("last_event", Integer),
    Column("memory", Text),
    Column("replica", String),
    Index("runs_in_order", "thread_id", "first_event"),
    Index("one_live_run", "thread_id", unique=True, sqlite_where=_LIVE, postgresql_where=_LIVE),
)

events = Table(
    "events",
    metadata,
    Column("thread_id", String, ForeignKey("threads.id"), primary_key=True),
    Column("id", Integer, primary_key=True, autoincrement=False),
    Column("type", String, nullable=False),
    Column("audience", String, nullable=False),
    Column("body", Text, nullable=False),
    sqlite_with_rowid=False,
)

thread_links = Table(
    "thread_links",
    metadata,
    Column("token_hash", String, primary_key=True),
    Column("thread_id", String, ForeignKey("threads.id"), nullable=False),
    Column("expires_at", Double, nullable=False),
    Column("used_by", String),
    Index("links_by_user", "used_by"),
    Index("links_by_thread", "thread_id"),
)
# A page that is still open must not write an erased thread again, nor follow another by its id.
erased_threads = Table(
    "erased_threads",
    metadata,
    Column("thread_hash", String, primary_key=True),
    Column("expires_at", Double, nullable=False),
)
