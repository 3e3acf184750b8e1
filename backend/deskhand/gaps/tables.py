"""A gap has phrasings, and a phrasing has sightings. What a gap's row counts follows from those."""

from typing import Literal

from sqlalchemy import (
    JSON,
    Column,
    Double,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    String,
    Table,
    Text,
)

from deskhand.kit.database import metadata

Kind = Literal["question", "product", "off_topic"]
State = Literal["open", "answered", "dismissed"]
Cause = Literal["unanswered", "unclear", "down_vote"]

gaps = Table(
    "gaps",
    metadata,
    Column("id", String, primary_key=True),
    Column("title", Text, nullable=False, default=""),
    Column("kind", String, nullable=False, default="question"),
    # Null while nothing counts towards it, as when its only down-vote was taken back.
    Column("state", String),
    Column("conversations", Integer, nullable=False, default=0),
    Column("down_votes", Integer, nullable=False, default=0),
    Column("last_seen", Double, nullable=False, default=0),
    Column("answered_until", Double, nullable=False, default=0),
    Column("dismissed_until", Double, nullable=False, default=0),
    Column("article_id", String),
    Index("gaps_by_frequency", "state", "conversations", "last_seen", "kind"),
)
phrasings = Table(
    "gap_phrasings",
    metadata,
    Column("id", String, primary_key=True),
    Column("gap_id", String, ForeignKey("gaps.id"), nullable=False),
    Column("text", Text, nullable=False),
    Column("terms", JSON, nullable=False),
    Column("vector", LargeBinary, nullable=False),
    Index("phrasings_of_a_gap", "gap_id"),
)
sightings = Table(
    "gap_sightings",
    metadata,
    Column("thread_id", String, ForeignKey("threads.id"), primary_key=True),
    Column("run_id", String, primary_key=True),
    Column("source", String, primary_key=True),
    Column("noted_at", Double, nullable=False),
    Column("asked_at", Double, nullable=False),
    # Null for a turn that was looked at and is no gap.
    Column("phrasing_id", String, ForeignKey("gap_phrasings.id")),
    Column("kind", String, nullable=False),
    Column("cause", String, nullable=False),
    Index("sightings_in_order", "source", "noted_at"),
    Index("sightings_of_a_phrasing", "phrasing_id", "asked_at"),
)
