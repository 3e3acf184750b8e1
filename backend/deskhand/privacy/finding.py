"""Finds a person's conversations, and says what ties each to them."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import Any, Literal

from sqlalchemy import ColumnElement, Connection, Row, exists, select

from deskhand.actions.records import FOR_STAFF
from deskhand.actions.store import actions
from deskhand.conversations.tables import runs, threads
from deskhand.conversations.transcript import Json
from deskhand.handoff.forwarding import addresses, reply_address
from deskhand.handoff.records import handoffs
from deskhand.identity.codes import email_codes
from deskhand.identity.shoppers import shoppers_of
from deskhand.identity.visitors import customers
from deskhand.kit.camel import CamelModel
from deskhand.privacy.copies import orders_by_file, tests_of
from deskhand.privacy.person import Person, Whom, find_person, is_one_of, may_hold, owner_prefixes

Tie = Literal["signed_in", "proved", "same_browser", "typed", "chosen"]
"""`same_browser` and `typed` prove nothing: the guest may have been someone else."""

_ID = threads.c.id
HAS_OPEN_REQUEST = exists().where(
    actions.c.thread_id == _ID,
    # As a sum it cannot lead SQLite to the index of statuses, which it would read for each thread.
    (actions.c.status + "").in_([*FOR_STAFF, "running"]),
)
IS_WITH_STAFF = exists().where(handoffs.c.thread_id == _ID, handoffs.c.ended_at.is_(None))
IS_ANSWERING = exists().where(runs.c.thread_id == _ID, runs.c.last_event.is_(None))
_THREADS = select(
    threads,
    HAS_OPEN_REQUEST.label("has_open_request"),
    IS_WITH_STAFF.label("is_with_staff"),
    IS_ANSWERING.label("is_answering"),
)


class Conversation(CamelModel):
    id: str
    title: str
    updated_at: datetime
    tie: Tie
    has_open_request: bool
    is_with_staff: bool
    is_answering: bool

    @property
    def is_proved(self) -> bool:
        return self.tie not in ("same_browser", "typed")


class Findings(CamelModel):
    customer_ids: list[str]
    emails: list[str]
    conversations: list[Conversation]
    """Newest first."""
    mentions: list[str]
    """Other people's conversations, in which one of the emails was typed."""
    browsers: int
    is_on_record: bool
    """As a customer who has signed in, or as someone who has been emailed a code."""
    saved_tests: dict[str, str]
    """Names, by id."""
    order_files: dict[str, int]
    """How many of their orders each had when it was last read."""

    @property
    def open_matters(self) -> list[Conversation]:
        return [c for c in self.conversations if c.has_open_request or c.is_with_staff]


@dataclass(frozen=True)
class Found:
    person: Person
    findings: Findings
    orders: dict[str, list[Json]]
    """By file."""


def find(db: Connection, whom: Whom) -> Found:
    person = find_person(db, whom)
    mentions, typed = _typed_in(db, person)
    chosen = _where(db, "chosen", _ID.in_([whom.thread_id])) if whom.thread_id else []
    tied = [*typed, *_owned(db, person), *chosen]
    conversations = {each.id: each for each in tied}  # The firmest tie comes last.
    orders = orders_by_file(db, person)
    findings = Findings(
        customer_ids=sorted(person.ids),
        emails=sorted(person.emails),
        conversations=sorted(conversations.values(), key=lambda c: c.updated_at, reverse=True),
        mentions=sorted(mentions - conversations.keys()),
        browsers=len(person.visitors),
        is_on_record=_is_on_record(db, person),
        saved_tests={key: case.name for key, case in tests_of(db, person, conversations).items()},
        order_files={path: len(each) for path, each in orders.items()},
    )
    return Found(person, findings, orders)


def _is_on_record(db: Connection, person: Person) -> bool:
    is_customer = exists().where(customers.c.id.in_(person.ids))
    return bool(
        db.scalar(select(is_customer | exists().where(email_codes.c.email.in_(person.emails))))
    )


def _owned(db: Connection, person: Person) -> Iterator[Conversation]:
    proved = {row.id for row in person.visitors if person.has(None, row.vouched_email)}
    replied_to = select(addresses.c.thread_id).where(is_one_of(addresses.c.email, person.emails))
    yield from _where(db, "same_browser", _of_guests([row.id for row in person.own_visitors]))
    yield from _where(db, "proved", _of_guests(proved))
    yield from _where(db, "proved", _ID.in_(replied_to))
    owners = [prefix + each for prefix in owner_prefixes(db) for each in person.ids]
    yield from _where(db, "signed_in", threads.c.owner.in_(owners))


def _typed_in(db: Connection, person: Person) -> tuple[set[str], list[Conversation]]:
    """Where the owner is known to be somebody, it is theirs. Otherwise it is taken for this one."""
    candidates = db.execute(_THREADS.where(may_hold(threads.c.placeholders, person.emails)))
    rows = [row for row in candidates if stand_ins_for(person, row.placeholders)]
    shoppers = shoppers_of(db, {row.owner for row in rows})
    known = {row.id for row in rows if shoppers[row.owner].name or reply_address(db, row.id)}
    return known, [_conversation(row, "typed") for row in rows if row.id not in known]


def stand_ins_for(person: Person, placeholders: Mapping[str, str]) -> list[str]:
    return [name for name, value in placeholders.items() if person.has(None, value)]


def _of_guests(visitor_ids: Collection[str]) -> ColumnElement[bool]:
    return threads.c.owner.in_([f"visitor:{each}" for each in visitor_ids])


def _where(db: Connection, tie: Tie, condition: ColumnElement[bool]) -> list[Conversation]:
    return [_conversation(row, tie) for row in db.execute(_THREADS.where(condition))]


def _conversation(row: Row[Any], tie: Tie) -> Conversation:
    return Conversation.model_validate(row._asdict() | {"tie": tie})
