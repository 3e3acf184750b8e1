"""Answering a gap, or dismissing it."""

import time
from collections.abc import Collection, Sequence
from typing import Any

from sqlalchemy import Connection, Row, func

from deskhand.gaps.collector import Collector
from deskhand.gaps.counting import recount, seen
from deskhand.gaps.grouping import new_group_id
from deskhand.gaps.tables import gaps, phrasings, sightings
from deskhand.gaps.views import find_gap, phrasings_of
from deskhand.identity.staff import Member
from deskhand.kit.camel import CamelModel
from deskhand.kit.database import Database
from deskhand.kit.errors import ConflictError, InvalidInputError
from deskhand.library.contents import Library
from deskhand.library.drafts import Draft
from deskhand.library.writing import Writing
from deskhand.turns.rehearsal import Rehearsal, Rehearsals

# With a language model, each is a call to it.
_MOST_REHEARSED = 5


class Proof(CamelModel):
    question: str
    rehearsal: Rehearsal
    cites_article: bool


class Closing:
    def __init__(
        self, database: Database, library: Library, collector: Collector, rehearsals: Rehearsals
    ) -> None:
        self._database = database
        self._library = library
        self._writing = Writing(database, library)
        self._collector = collector
        self._rehearsals = rehearsals

    async def answer(
        self,
        member: Member,
        gap_id: str,
        article: Draft | str,
        seen_until: float,
        left_out: Collection[str],
    ) -> None:
        """With a new article, or the id of one. Phrasings left out become gaps of their own."""
        await self._collector.catch_up()
        await self._database.run(self._answer, member, gap_id, article, seen_until, left_out)
        self._collector.regroup()
        await self._library.publish()

    async def prove(self, gap_id: str) -> list[Proof]:
        """Asks its most frequent phrasings again."""
        gap = await self._database.run(find_gap, gap_id)
        proofs = []
        for asked in (await self._database.run(phrasings_of, gap))[:_MOST_REHEARSED]:
            rehearsal = await self._rehearsals.rehearse(asked.text)
            cited = {source.id for source in rehearsal.sources if source.kind == "article"}
            cites = gap.article_id in cited
            proofs.append(Proof(question=asked.text, rehearsal=rehearsal, cites_article=cites))
        return proofs

    def _answer(
        self,
        db: Connection,
        member: Member,
        gap_id: str,
        article: Draft | str,
        seen_until: float,
        left_out: Collection[str],
    ) -> None:
        gap = _unanswered(db, gap_id)
        for stray in [*left_out, *_unseen_phrasings(db, gap_id, seen_until)]:
            _split_off(db, gap_id, stray)
        if not (asked := [each.text for each in phrasings_of(db, gap)]):
            raise InvalidInputError("no_phrasings", "Keep at least one of the questions.")
        article_id = article if isinstance(article, str) else self._writing.add(db, member, article)
        self._writing.teach(db, member, article_id, asked, until_sold=gap.kind == "product")
        _update(db, gap_id, answered_until=time.time(), dismissed_until=0, article_id=article_id)


def dismiss(db: Connection, gap_id: str) -> None:
    _update(db, gap_id, dismissed_until=_unanswered(db, gap_id).last_seen)


def reopen(db: Connection, gap_id: str) -> None:
    """An article that was written for it stays."""
    if find_gap(db, gap_id).state == "answered":
        _update(db, gap_id, answered_until=0)
    _update(db, gap_id, dismissed_until=0)


def _unanswered(db: Connection, gap_id: str) -> Row[Any]:
    gap = find_gap(db, gap_id)
    if gap.state == "answered":
        raise ConflictError("already_answered", "Someone has answered this in the meantime.")
    return gap


def _unseen_phrasings(db: Connection, gap_id: str, seen_until: float) -> Sequence[str]:
    """One that came after the member opened the gap may not belong to it."""
    own = seen(phrasings.c.id).group_by(phrasings.c.id)
    late = own.having(func.min(sightings.c.asked_at) > seen_until)
    return db.scalars(late, {"gap": gap_id, "since": 0}).all()


def _split_off(db: Connection, gap_id: str, phrasing_id: str) -> None:
    is_meant = (phrasings.c.id == phrasing_id) & (phrasings.c.gap_id == gap_id)
    db.execute(gaps.insert(), {"id": (other := new_group_id())})
    db.execute(phrasings.update().where(is_meant).values(gap_id=other))
    recount(db, other)


def _update(db: Connection, gap_id: str, **values: object) -> None:
    db.execute(gaps.update().where(gaps.c.id == gap_id).values(values))
    recount(db, gap_id)
