"""Reviews as staff read them."""

from datetime import datetime
from typing import Any

from sqlalchemy import Connection, Row, select, tuple_

from deskhand.conversations.memory import TurnMemory
from deskhand.conversations.tables import runs
from deskhand.kit.camel import CamelModel
from deskhand.quality.reviews import State, TurnKey, is_review_of, reviews
from deskhand.quality.scores import Review

_WITH_MEMORY = select(reviews, runs.c.memory).join(
    runs, (runs.c.thread_id == reviews.c.thread_id) & (runs.c.id == reviews.c.run_id)
)
_ORDER = reviews.c.asked_at, reviews.c.thread_id, reviews.c.run_id


class Reviewed(CamelModel):
    thread_id: str
    run_id: str
    asked_at: datetime
    question: str
    answer: str
    state: State
    review: Review
    reviewer: str | None
    tokens: int
    """Of the reviewer model."""
    seen_by: str | None
    seen_at: datetime | None


def find_review(db: Connection, key: TurnKey) -> Reviewed | None:
    row = db.execute(_WITH_MEMORY.where(is_review_of(key))).first()
    return _reviewed(row) if row else None


def reviews_in(db: Connection, state: State, after: TurnKey | None, most: int) -> list[Reviewed]:
    """Newest first."""
    query = _WITH_MEMORY.where(reviews.c.state == state)
    if after and (last := db.execute(select(*_ORDER).where(is_review_of(after))).first()):
        query = query.where(reviews.c.asked_at <= last.asked_at, tuple_(*_ORDER) < tuple(last))
    newest_first = query.order_by(*(column.desc() for column in _ORDER))
    return [_reviewed(row) for row in db.execute(newest_first.limit(most))]


def _reviewed(row: Row[Any]) -> Reviewed:
    memory = TurnMemory.model_validate_json(row.memory)
    return Reviewed.model_validate(
        row._asdict()
        | {
            "question": memory.question,
            "answer": memory.answer,
            "review": Review.model_validate_json(row.body),
            "reviewer": row.model,
            "tokens": row.input_tokens + row.output_tokens,
        }
    )
