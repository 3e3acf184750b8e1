"""Erases a person, or one conversation, in one transaction."""

import time
from collections.abc import Awaitable, Callable

from sqlalchemy import Connection, select, true

from deskhand.audit.trail import record
from deskhand.conversations.tables import erased_threads, events, thread_links, threads
from deskhand.identity.codes import email_codes
from deskhand.identity.visitors import TOKEN_SECONDS, customers, visitors
from deskhand.inbox.filing import file_threads
from deskhand.kit.camel import CamelModel
from deskhand.kit.database import Database, begin_writing
from deskhand.kit.errors import ConflictError
from deskhand.kit.outbox import outbox
from deskhand.kit.tokens import token_hash
from deskhand.privacy.copies import erase_orders, erase_tests, unteach
from deskhand.privacy.deletion import delete_phrasings, delete_threads, unfile
from deskhand.privacy.finding import Findings, find, stand_ins_for
from deskhand.privacy.person import Person, Whom, is_one_of
from deskhand.privacy.scrubbing import Remains, scrub

Quieten = Callable[[str], Awaitable[None]]
"""Returns once the thread's live run has ended."""

_AT_ONCE = 200
_ERASED = "(erased)"


class Erased(CamelModel):
    findings: Findings
    remains: Remains | None
    """Why the database's files may still hold bytes of it."""


class _StillAnsweringError(Exception):
    def __init__(self, thread_id: str) -> None:
        self.thread_id = thread_id


async def erase(
    database: Database, whom: Whom, quieten: Quieten | None, *, drop_open: bool
) -> Erased:
    """Without `quieten` no server is running, and a live run is only what a crash left."""
    while True:
        try:
            findings = await database.run(_erase, whom, drop_open, bool(quieten))
        except _StillAnsweringError as busy:
            assert quieten
            await quieten(busy.thread_id)
        else:
            return Erased(findings=findings, remains=await scrub(database))


def tally(findings: Findings) -> str:
    orders = sum(findings.order_files.values())
    return f"conversations: {len(findings.conversations)}, orders: {orders}"


def require_settled(findings: Findings) -> None:
    if findings.open_matters:
        raise ConflictError(
            "open_matters",
            "Staff still have a request or a chat of theirs. Settle it first, or drop it.",
        )


def _erase(db: Connection, whom: Whom, drop_open: bool, has_server: bool) -> Findings:
    begin_writing(db)
    found = find(db, whom)
    person, findings = found.person, found.findings
    if not drop_open:
        require_settled(findings)
    for conversation in findings.conversations:
        if conversation.is_answering and has_server:
            raise _StillAnsweringError(conversation.id)
    erase_tests(db, person, findings.saved_tests.keys())
    _erase_threads(db, [conversation.id for conversation in findings.conversations])
    for thread_id in findings.mentions:
        _erase_mention(db, person, thread_id)
    _erase_identity(db, person)
    erase_orders(db, person)
    record(db, "erase_person", tally(findings))
    return findings


def _erase_threads(db: Connection, ids: list[str]) -> None:
    # A vote that was taken back leaves a phrasing that is tied to no thread.
    delete_phrasings(db, true())
    questions = []
    for start in range(0, len(ids), _AT_ONCE):
        batch = ids[start : start + _AT_ONCE]
        questions += delete_threads(db, batch)
        barred = erased_threads.insert().values(expires_at=time.time() + TOKEN_SECONDS)
        db.execute(barred, [{"thread_hash": token_hash(each)} for each in batch])
    unteach(db, questions)


def _erase_mention(db: Connection, person: Person, thread_id: str) -> None:
    """A shopper's message holds only a placeholder, but what staff wrote holds the address."""
    values = db.execute(select(threads.c.placeholders).filter_by(id=thread_id)).scalar_one()
    values |= dict.fromkeys(stand_ins_for(person, values), _ERASED)
    db.execute(threads.update().filter_by(id=thread_id).values(placeholders=values))
    emails = person.written
    for table in (events, outbox):
        own = table.c.thread_id == thread_id
        for key, body in db.execute(select(table.c.id, table.c.body).where(own)).all():
            if emails.search(body):
                revised = table.update().where(own, table.c.id == key)
                db.execute(revised.values(body=emails.sub(_ERASED, body)))
    unfile(db, [thread_id])
    file_threads(db, [thread_id])


def _erase_identity(db: Connection, person: Person) -> None:
    browsers, codes = [row.id for row in person.visitors], email_codes.c
    db.execute(visitors.delete().where(visitors.c.id.in_(browsers)))
    db.execute(thread_links.delete().where(thread_links.c.used_by.in_(browsers)))
    is_theirs = codes.visitor_id.in_(browsers) | codes.email.in_(person.emails)
    db.execute(email_codes.delete().where(is_theirs))
    db.execute(customers.delete().where(customers.c.id.in_(person.ids)))
    db.execute(outbox.delete().where(is_one_of(outbox.c.recipient, person.emails)))
