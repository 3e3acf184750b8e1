"""Reads the trail, newest first."""

import tomllib
from collections.abc import AsyncIterator, Iterator
from datetime import UTC, datetime, tzinfo
from pathlib import Path
from typing import Annotated, Any

from pydantic import BaseModel, Field
from sqlalchemy import ColumnElement, Connection, Row, Select, func, select

from deskhand.audit.trail import trail, trail_threads
from deskhand.kit.camel import CamelModel
from deskhand.kit.database import Database
from deskhand.kit.days import ChosenDay, end_of, start_of
from deskhand.kit.paging import PAGE_SIZE, Paged
from deskhand.kit.spreadsheet import BYTE_ORDER_MARK, as_csv

DEEDS: dict[str, str] = tomllib.loads(Path(__file__).with_name("deeds.toml").read_text("utf-8"))

_ROWS_AT_ONCE = 500
_ENTRY = trail.c
_HEADERS = "who", "email", "deed", "about", "conversation"

Words = Annotated[str, Field(max_length=200, pattern=r"^[^\x00]*$")]


class Filter(BaseModel):
    q: Words = Field("", description="Part of a name, an email, or what it was about")
    deed: Words = ""
    first: ChosenDay | None = None
    last: ChosenDay | None = None


class Entry(CamelModel):
    id: int
    at: datetime
    actor: str
    actor_email: str | None
    deed: str
    title: str
    about: str
    thread_id: str | None
    is_thread_gone: bool


def page_of_trail(db: Connection, wanted: Filter, zone: tzinfo, page: int) -> Paged[Entry]:
    total = db.scalar(select(func.count()).select_from(trail).where(*_conditions(wanted, zone)))
    rows = db.execute(_query(wanted, zone).offset((page - 1) * PAGE_SIZE).limit(PAGE_SIZE))
    return Paged(items=list(map(_entry, rows)), total=total or 0)


def deeds_on_record(db: Connection) -> dict[str, str]:
    deeds = sorted(db.scalars(select(_ENTRY.deed).distinct()), key=_title)
    return {deed: _title(deed) for deed in deeds}


async def trail_as_csv(
    database: Database, wanted: Filter, zone: tzinfo, separator: str
) -> AsyncIterator[str]:
    yield BYTE_ORDER_MARK + as_csv([[f"time ({zone})", *_HEADERS]], separator)
    query = rest = _query(wanted, zone).limit(_ROWS_AT_ONCE)
    while entries := await database.run(_entries, rest):
        rest = query.where(_ENTRY.id < entries[-1].id)
        rows = (
            [e.at.astimezone(zone), e.actor, e.actor_email, e.title, e.about, e.thread_id]
            for e in entries
        )
        yield as_csv(rows, separator)


def _entries(db: Connection, query: Select[*tuple[Any, ...]]) -> list[Entry]:
    return list(map(_entry, db.execute(query)))


def _query(wanted: Filter, zone: tzinfo) -> Select[*tuple[Any, ...]]:
    linked = trail.outerjoin(trail_threads, trail_threads.c.thread_hash == _ENTRY.thread_hash)
    rows = select(trail, trail_threads.c.thread_id).select_from(linked)
    return rows.where(*_conditions(wanted, zone)).order_by(_ENTRY.id.desc())


def _conditions(wanted: Filter, zone: tzinfo) -> Iterator[ColumnElement[bool]]:
    if words := wanted.q.strip():
        text = _ENTRY.actor + " " + func.coalesce(_ENTRY.actor_email, "") + " " + _ENTRY.about
        yield text.icontains(words, autoescape=True)
    if wanted.deed:
        yield _ENTRY.deed == wanted.deed
    if wanted.first:
        yield _ENTRY.at >= start_of(wanted.first, zone)
    if wanted.last:
        yield _ENTRY.at < end_of(wanted.last, zone)


def _entry(row: Row[Any]) -> Entry:
    derived = {
        "at": datetime.fromtimestamp(row.at, UTC),
        "title": _title(row.deed),
        "is_thread_gone": bool(row.thread_hash and not row.thread_id),
    }
    return Entry.model_validate(row._asdict() | derived)


def _title(deed: str) -> str:
    return DEEDS.get(deed) or deed.replace("_", " ").capitalize()
