"""How the latest turns have gone."""

from sqlalchemy import ColumnElement, Connection, func, select

from deskhand.business.oversight import Monitoring
from deskhand.conversations.tables import runs, threads
from deskhand.kit.camel import CamelModel
from deskhand.quality.facts import turn_facts

_FACT = turn_facts.c
# A thread is touched when its run begins.
_LIVE_SINCE = select(threads.c.updated_at).join(runs).where(runs.c.last_event.is_(None))


class Reading(CamelModel):
    ended: int
    errors: int
    """Failed, or answered by the extractive engine because the model had."""
    timed: int
    slow: int
    """A turn that is still running is slow as soon as it passes the limit."""
    stuck: int
    """Running for longer than the whole window."""


def take_reading(db: Connection, limits: Monitoring, now: float) -> Reading:
    since = now - 60 * limits.window_minutes
    is_slow = _FACT.total_ms > 1000 * limits.p95_seconds
    is_error = (_FACT.outcome == "failed") | _FACT.model_failed
    # A turn that the shopper stopped in good time says nothing of how it would have gone.
    is_telling = (_FACT.outcome != "cancelled") | is_slow | is_error
    counts = select(func.count(), _count(is_error), _count(is_slow))
    ended, errors, slow = db.execute(counts.where(_FACT.started_at > since, is_telling)).one()
    late = [began for began in db.scalars(_LIVE_SINCE) if now - began > limits.p95_seconds]
    return Reading(
        ended=ended,
        errors=errors,
        timed=ended + len(late),
        slow=slow + len(late),
        stuck=sum(began <= since for began in late),
    )


def _count(condition: ColumnElement[bool]) -> ColumnElement[int]:
    return func.count().filter(condition)
