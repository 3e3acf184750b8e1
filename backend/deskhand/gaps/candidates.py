"""Finds the turns and down-votes that have not been looked at yet."""

from dataclasses import dataclass
from typing import Any, Literal

from sqlalchemy import Connection, Row, Select, and_, exists, func, select

from deskhand.conversations.memory import Doubt, TurnMemory
from deskhand.conversations.tables import runs
from deskhand.gaps.tables import sightings
from deskhand.quality.facts import turn_facts
from deskhand.quality.ratings import ratings

Source = Literal["turn", "rating"]

_PAGE = 100
# A turn is stored when it ends, so one that began earlier than the last one seen may still come.
_LONGEST_TURN_IN_SECONDS = 900

_fact, _other = turn_facts.c, turn_facts.alias("earlier").c
_BEFORE = (
    select(_other.run_id)
    .where(_other.thread_id == _fact.thread_id, _other.started_at < _fact.started_at)
    .order_by(_other.started_at.desc())
    .limit(1)
)
_RUN_BEFORE = _BEFORE.scalar_subquery()
_FOLLOWS_A_DOUBT = _BEFORE.with_only_columns(_other.outcome).scalar_subquery() == "clarifying"
_TURNS = select(
    *(_fact.thread_id, _fact.run_id, _fact.started_at, _fact.question),
    *(_fact.outcome, _fact.specialist, _fact.intent),
    _RUN_BEFORE.label("run_before"),
    _FOLLOWS_A_DOUBT.label("follows_a_doubt"),
)


@dataclass(frozen=True)
class Unclear:
    """A turn that ended in a question to the shopper."""

    run_id: str
    question: str
    doubt: Doubt


@dataclass(frozen=True)
class Candidate:
    source: Source
    thread_id: str
    run_id: str
    noted_at: float
    asked_at: float
    question: str
    outcome: str
    specialist: str | None
    intent: str | None
    follows: Unclear | None


def next_candidates(db: Connection) -> list[Candidate]:
    """The oldest few."""
    turns = _TURNS.where(_fact.outcome.in_(["unanswered", "clarifying"]) | _FOLLOWS_A_DOUBT)
    is_rated = and_(ratings.c.thread_id == _fact.thread_id, ratings.c.run_id == _fact.run_id)
    down_voted = _TURNS.join_from(ratings, turn_facts, is_rated).where(~ratings.c.is_helpful)
    return _unseen(db, "turn", turns, _fact.started_at) or _unseen(
        db, "rating", down_voted, ratings.c.rated_at
    )


def _unseen(
    db: Connection, source: Source, turns: Select[*tuple[Any, ...]], time: Any
) -> list[Candidate]:
    own = sightings.c.source == source
    newest = db.scalar(select(func.max(sightings.c.noted_at)).where(own)) or 0
    is_seen = exists().where(
        sightings.c.thread_id == _fact.thread_id, sightings.c.run_id == _fact.run_id, own
    )
    unseen = turns.where(time >= newest - _LONGEST_TURN_IN_SECONDS, ~is_seen)
    rows = db.execute(unseen.add_columns(time.label("noted_at")).order_by(time).limit(_PAGE)).all()
    return [_candidate(db, source, row) for row in rows]


def _candidate(db: Connection, source: Source, row: Row[Any]) -> Candidate:
    follows = _unclear(db, row.thread_id, row.run_before) if row.follows_a_doubt else None
    which = row.thread_id, row.run_id, row.noted_at, row.started_at
    return Candidate(source, *which, row.question, row.outcome, row.specialist, row.intent, follows)


def _unclear(db: Connection, thread_id: str, run_id: str) -> Unclear | None:
    stored = db.scalar(
        select(runs.c.memory).where(runs.c.thread_id == thread_id, runs.c.id == run_id)
    )
    memory = TurnMemory.model_validate_json(stored) if stored else None
    doubt = memory.focus.doubt if memory else None
    return Unclear(run_id, memory.question, doubt) if memory and doubt else None
