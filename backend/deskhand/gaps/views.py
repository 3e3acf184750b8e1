"""Gaps as staff read them."""

from datetime import datetime
from typing import Any

from sqlalchemy import Connection, Row, and_, func, select

from deskhand.conversations.memory import TurnMemory
from deskhand.conversations.tables import runs
from deskhand.gaps.counting import BY_FREQUENCY, counts_from, seen
from deskhand.gaps.tables import Cause, Kind, State, gaps, phrasings, sightings
from deskhand.kit.camel import CamelModel
from deskhand.kit.errors import NotFoundError
from deskhand.kit.paging import PAGE_SIZE, Paged
from deskhand.quality.ratings import ratings

_PHRASINGS_SHOWN = 50
_EXAMPLES_SHOWN = 10

_own = sightings.c
_IS_ITS_RATING = and_(
    ratings.c.thread_id == _own.thread_id, ratings.c.run_id == _own.run_id, _own.source == "rating"
)
_LATEST = (
    seen(
        _own.thread_id, _own.run_id, _own.asked_at, _own.cause, phrasings.c.text, ratings.c.comment
    )
    .outerjoin(ratings, _IS_ITS_RATING)
    .order_by(_own.asked_at.desc(), _own.source)
    .limit(_EXAMPLES_SHOWN)
)


class Gap(CamelModel):
    id: str
    title: str
    kind: Kind
    state: State
    conversations: int
    down_votes: int
    last_seen: datetime
    has_come_back: bool
    article_id: str | None


class Asked(CamelModel):
    id: str
    text: str
    conversations: int


class Example(CamelModel):
    thread_id: str
    asked_at: datetime
    question: str
    answer: str
    cause: Cause
    comment: str | None


class GapDetail(Gap):
    seen_until: float
    """To send back with an answer, so that no phrasing gets it that nobody has seen."""
    phrasings: list[Asked]
    phrasing_count: int
    examples: list[Example]


def list_gaps(db: Connection, state: State, kind: Kind | None, page: int) -> Paged[Gap]:
    wanted = [gaps.c.state == state, *([gaps.c.kind == kind] if kind else [])]
    ranked = (
        select(gaps).where(*wanted).order_by(gaps.c.conversations.desc(), gaps.c.last_seen.desc())
    )
    rows = db.execute(ranked.offset((page - 1) * PAGE_SIZE).limit(PAGE_SIZE)).all()
    total = db.scalar(select(func.count()).select_from(gaps).where(*wanted)) or 0
    return Paged(items=[_gap(row) for row in rows], total=total)


def gap_detail(db: Connection, gap_id: str) -> GapDetail:
    row = find_gap(db, gap_id)
    asked = phrasings_of(db, row)
    return GapDetail(
        **dict(_gap(row)),
        seen_until=row.last_seen,
        phrasings=asked[:_PHRASINGS_SHOWN],
        phrasing_count=len(asked),
        examples=_examples(db, row),
    )


def find_gap(db: Connection, gap_id: str) -> Row[Any]:
    row = db.execute(select(gaps).where(gaps.c.id == gap_id, gaps.c.state.is_not(None))).first()
    if row is None:
        raise NotFoundError("gap_not_found", "There is no such gap.")
    return row


def phrasings_of(db: Connection, gap: Row[Any]) -> list[Asked]:
    return [Asked(**row._asdict()) for row in db.execute(BY_FREQUENCY, _scope(gap))]


def _gap(row: Row[Any]) -> Gap:
    was_closed = bool(row.answered_until or row.dismissed_until)
    return Gap.model_validate(row._asdict() | {"has_come_back": was_closed and row.state == "open"})


def _examples(db: Connection, gap: Row[Any]) -> list[Example]:
    """The latest with a comment, and then the latest of all. One for each conversation."""
    commented = db.execute(_LATEST.where(ratings.c.comment != ""), _scope(gap)).all()
    first: dict[str, Row[Any]] = {}
    for row in [*commented, *db.execute(_LATEST, _scope(gap))]:
        first.setdefault(row.thread_id, row)
    return [_example(db, row) for row in first.values()]


def _example(db: Connection, row: Row[Any]) -> Example:
    its_run = and_(runs.c.thread_id == row.thread_id, runs.c.id == row.run_id)
    memory = db.scalar(select(runs.c.memory).where(its_run))
    answer = TurnMemory.model_validate_json(memory).answer if memory else ""
    return Example.model_validate(row._asdict() | {"question": row.text, "answer": answer})


def _scope(gap: Row[Any]) -> dict[str, object]:
    return {"gap": gap.id, "since": counts_from(gap.state, gap.answered_until)}
