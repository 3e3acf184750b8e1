"""Requests for a person, one row each. A thread has one open at most."""

import secrets
import time
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from sqlalchemy import (
    JSON,
    Boolean,
    Column,
    ColumnElement,
    Connection,
    Double,
    ForeignKey,
    Index,
    Integer,
    String,
    Table,
    Text,
    bindparam,
    exists,
    func,
    select,
    text,
)

from deskhand.business.handoff import Trigger
from deskhand.conversations.changes import note_change
from deskhand.conversations.tables import threads
from deskhand.identity.staff import members
from deskhand.kit.database import metadata

Owner = Literal["bot", "waiting", "staff"]
Ending = Literal["resolved", "handed_back", "withdrawn", "expired"]
State = Literal["waiting", "staff"] | Ending
Reason = Trigger | Literal["staff"]
"""The last is for a chat that staff stepped into unasked."""

_UNSETTLED = "waiting", "staff"
_OPEN = text("ended_at IS NULL")

handoffs = Table(
    "handoffs",
    metadata,
    Column("id", String, primary_key=True),
    Column("thread_id", String, ForeignKey(threads.c.id), nullable=False),
    Column("state", String, nullable=False),
    Column("reason", String, nullable=False),
    Column("summary", Text, nullable=False),
    Column("intent", String),
    Column("confidence", Double),
    Column("attempts", Integer, nullable=False),
    Column("errors", JSON, nullable=False),
    Column("assignee_id", String),
    Column("assignee_name", String),
    Column("requested_at", Double, nullable=False),
    Column("first_reply_at", Double),
    Column("ended_at", Double),
    Column("notices", Integer, nullable=False),
    Column("late_at", Double),
    Column("is_late", Boolean, nullable=False),
    Index("handoffs_by_thread", "thread_id", "requested_at"),
    Index("handoffs_by_state", "state", "requested_at"),
    Index("handoffs_in_order", "requested_at"),
    Index("one_open_handoff", "thread_id", unique=True, sqlite_where=_OPEN, postgresql_where=_OPEN),
)
_ROW = handoffs.c
_IS_UNSETTLED = _ROW.state.in_(_UNSETTLED)
_IN_THREAD = select(handoffs).where(_ROW.thread_id == bindparam("thread"))
_OPEN_IN_THREAD = _IN_THREAD.where(_OPEN)
_LATEST = _IN_THREAD.order_by(_ROW.requested_at.desc()).limit(1)


@dataclass
class Handoff:
    thread_id: str
    reason: Reason
    summary: str
    intent: str | None
    confidence: float | None
    attempts: int
    """How many of the assistant's latest tries in a row had failed."""
    errors: list[str]
    id: str = field(default_factory=lambda: secrets.token_hex(12))
    state: State = "waiting"
    assignee_id: str | None = None
    assignee_name: str | None = None
    requested_at: float = field(default_factory=time.time)
    first_reply_at: float | None = None
    ended_at: float | None = None
    notices: int = 0
    """How many the shopper has been given: one for each change of hands."""
    late_at: float | None = None
    """When a reply becomes overdue."""
    is_late: bool = False

    def move_to(self, state: State) -> None:
        self.state = state
        self.notices += 1
        if state not in _UNSETTLED:
            self.ended_at, self.late_at = time.time(), None


def owner_of(handoff: Handoff | None) -> Owner:
    if handoff is None or handoff.ended_at:
        return "bot"
    return "staff" if handoff.state == "staff" else "waiting"


def open_handoff(db: Connection, thread_id: str) -> Handoff | None:
    row = db.execute(_OPEN_IN_THREAD, {"thread": thread_id}).first()
    return Handoff(**row._asdict()) if row else None


def latest_handoff(db: Connection, thread_id: str) -> Handoff | None:
    row = db.execute(_LATEST, {"thread": thread_id}).first()
    return Handoff(**row._asdict()) if row else None


def save_handoff(db: Connection, handoff: Handoff) -> None:
    if not db.execute(handoffs.update().where(_ROW.id == handoff.id), vars(handoff)).rowcount:
        db.execute(handoffs.insert(), vars(handoff))
    note_change(db, handoff.thread_id)


def expect_reply(db: Connection, thread_id: str, within_seconds: float) -> None:
    idle = handoffs.update().where(_ROW.thread_id == thread_id, _OPEN, _ROW.late_at.is_(None))
    db.execute(idle.values(late_at=time.time() + within_seconds))


class Queue(NamedTuple):
    size: int
    since: float
    """When the oldest of them was made."""


def open_by_state(db: Connection) -> dict[str, Queue]:
    totals = select(_ROW.state, func.count(), func.min(_ROW.requested_at))
    rows = db.execute(totals.where(_IS_UNSETTLED).group_by(_ROW.state))
    return {state: Queue(size, since) for state, size, since in rows}


_NOW = bindparam("now", type_=Double[float](), callable_=lambda: time.time())
OVERDUE = _IS_UNSETTLED & (_ROW.late_at <= _NOW)
ORPHANED = (_ROW.state == "staff") & _ROW.assignee_id.not_in(select(members.c.id))
"""Held by a member who has left the team."""
_ANY_DUE = select(exists().where(OVERDUE) | exists().where(ORPHANED))


def is_any_due(db: Connection) -> bool:
    return bool(db.scalar(_ANY_DUE))


def unattended(seconds: float) -> ColumnElement[bool]:
    """Nobody has asked for it or written in it for that long."""
    since = time.time() - seconds
    written_at = select(threads.c.updated_at).where(threads.c.id == _ROW.thread_id)
    is_old = (_ROW.requested_at < since) & (written_at.scalar_subquery() < since)
    return _IS_UNSETTLED & is_old


def threads_where(db: Connection, *conditions: ColumnElement[bool]) -> list[str]:
    return list(db.scalars(select(_ROW.thread_id).where(*conditions)))
