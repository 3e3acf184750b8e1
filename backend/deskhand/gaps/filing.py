"""Stores phrasings and their sightings."""

import hashlib
from collections.abc import Collection, Sequence
from typing import NamedTuple

import numpy as np
from sqlalchemy import ColumnElement, Connection, exists, select

from deskhand.gaps.counting import recount
from deskhand.gaps.sifting import Finding
from deskhand.gaps.tables import gaps, phrasings, sightings
from deskhand.knowledge.embedder import Vector
from deskhand.knowledge.likeness import Gist
from deskhand.knowledge.taught import wording
from deskhand.quality.ratings import ratings

_PAGE = 1000


class Phrasing(NamedTuple):
    id: str
    gap_id: str
    text: str
    gist: Gist


def phrasing_id(question: str) -> str:
    return hashlib.sha256(wording(question).encode()).hexdigest()[:20]


def known_phrasings(db: Connection, ids: Collection[str]) -> set[str]:
    return set(db.scalars(select(phrasings.c.id).where(phrasings.c.id.in_(ids))))


def phrasings_after(db: Connection, last_id: str) -> list[Phrasing]:
    page = select(phrasings).where(phrasings.c.id > last_id).order_by(phrasings.c.id).limit(_PAGE)
    return [
        Phrasing(row.id, row.gap_id, row.text, Gist(_unpacked(row.vector), row.terms))
        for row in db.execute(page)
    ]


def file_findings(db: Connection, new: Sequence[Phrasing], findings: Sequence[Finding]) -> None:
    wanted = {phrasing.gap_id for phrasing in new}
    for gap_id in wanted - set(db.scalars(select(gaps.c.id).where(gaps.c.id.in_(wanted)))):
        db.execute(gaps.insert(), {"id": gap_id})
    if new:
        db.execute(phrasings.insert(), [_phrasing_row(phrasing) for phrasing in new])
    db.execute(sightings.insert(), [_sighting_row(finding) for finding in findings])
    touched = {phrasing_id(finding.question) for finding in findings if finding.question}
    for finding in (each for each in findings if each.settles):
        touched |= _void(db, finding)
    _recount_gaps_of(db, touched)


def forget_votes_taken_back(db: Connection) -> None:
    own, rating = sightings.c, ratings.c
    stands = exists().where(
        rating.thread_id == own.thread_id, rating.run_id == own.run_id, ~rating.is_helpful
    )
    forgetting = sightings.delete().where(own.source == "rating", ~stands)
    _recount_gaps_of(db, set(db.scalars(forgetting.returning(own.phrasing_id))))


def _void(db: Connection, finding: Finding) -> set[str]:
    """Gives the phrasing that the settled sighting was of."""
    own = sightings.c
    is_settled: ColumnElement[bool] = (
        (own.thread_id == finding.candidate.thread_id)
        & (own.run_id == finding.settles)
        & (own.source == "turn")
    )
    voided = set(db.scalars(select(own.phrasing_id).where(is_settled)))
    db.execute(sightings.update().where(is_settled).values(phrasing_id=None))
    return voided


def _recount_gaps_of(db: Connection, phrasing_ids: Collection[str]) -> None:
    touched = select(phrasings.c.gap_id).where(phrasings.c.id.in_(phrasing_ids)).distinct()
    for gap_id in db.scalars(touched).all():
        recount(db, gap_id)


def _phrasing_row(phrasing: Phrasing) -> dict[str, object]:
    vector, terms = phrasing.gist
    row = {"id": phrasing.id, "gap_id": phrasing.gap_id, "text": phrasing.text}
    return {**row, "terms": terms, "vector": vector.astype("<f2").tobytes()}


def _unpacked(vector: bytes) -> Vector:
    return np.frombuffer(vector, "<f2").astype(np.float32)


def _sighting_row(finding: Finding) -> dict[str, object]:
    which = ("thread_id", "run_id", "source", "noted_at", "asked_at")
    return {name: getattr(finding.candidate, name) for name in which} | {
        "phrasing_id": phrasing_id(finding.question) if finding.question else None,
        "kind": finding.kind,
        "cause": finding.cause,
    }
