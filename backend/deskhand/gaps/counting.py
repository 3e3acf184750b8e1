"""Works out a gap's row from its sightings, so that listing gaps need count nothing."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from sqlalchemy import Connection, Select, bindparam, case, func, select

from deskhand.gaps.tables import State, gaps, phrasings, sightings

CONVERSATIONS_TO_COME_BACK = 3

_CONVERSATIONS = func.count(sightings.c.thread_id.distinct())


def seen(*columns: Any) -> Select[*tuple[Any, ...]]:
    """Over the sightings of the gap `gap` that are later than `since`."""
    return (
        select(*columns)
        .join_from(phrasings, sightings)
        .where(phrasings.c.gap_id == bindparam("gap"), sightings.c.asked_at > bindparam("since"))
    )


_TOTALS = seen(
    _CONVERSATIONS,
    func.count(case((sightings.c.source == "rating", 1))),
    func.coalesce(func.max(sightings.c.asked_at), 0),
)
_KIND = seen(sightings.c.kind).group_by(sightings.c.kind).order_by(func.count().desc(), "kind")
# Of phrasings asked equally often, a whole question makes the better title.
BY_FREQUENCY = (
    seen(phrasings.c.text, phrasings.c.id, _CONVERSATIONS.label("conversations"))
    .group_by(phrasings.c.id)
    .order_by(
        _CONVERSATIONS.desc(),
        phrasings.c.text.like("% % %?").desc(),
        func.min(sightings.c.asked_at),
    )
)
_GAP = select(gaps).where(gaps.c.id == bindparam("gap"))
_UPDATE = gaps.update().where(gaps.c.id == bindparam("gap"))


class _Totals(NamedTuple):
    conversations: int
    down_votes: int
    last_seen: float


def counts_from(state: State | None, answered_until: float) -> float:
    """A gap that has come back shows only what its answer has not settled."""
    return 0 if state == "answered" else answered_until


def recount(db: Connection, gap_id: str) -> None:
    gap = db.execute(_GAP, {"gap": gap_id}).one()
    state = _state(db, gap_id, gap.answered_until, gap.dismissed_until)
    scope = {"gap": gap_id, "since": counts_from(state, gap.answered_until)}
    totals = _totals(db, scope)
    described = {
        "state": state if totals.conversations else None,
        "title": db.scalar(BY_FREQUENCY, scope) or "",
        "kind": db.scalar(_KIND, scope) or "question",
    }
    db.execute(_UPDATE, {"gap": gap_id, **described, **totals._asdict()})


def _totals(db: Connection, scope: Mapping[str, object]) -> _Totals:
    return _Totals._make(db.execute(_TOTALS, scope).one())


def _state(db: Connection, gap_id: str, answered_until: float, dismissed_until: float) -> State:
    def conversations_after(moment: float) -> int:
        return _totals(db, {"gap": gap_id, "since": moment}).conversations

    if answered_until and not conversations_after(answered_until):
        return "answered"
    if dismissed_until and conversations_after(dismissed_until) < CONVERSATIONS_TO_COME_BACK:
        return "dismissed"
    return "open"
