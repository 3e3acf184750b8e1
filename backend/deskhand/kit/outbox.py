"""Email and webhooks that must not be lost. Each is stored in the transaction that causes it,
and tried until it arrives or its tries are spent."""

import asyncio
import secrets
import time
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Literal

import orjson
import structlog
from sqlalchemy import Column, Connection, Double, Index, Integer, String, Table, Text, select

from deskhand.kit.database import Database, metadata
from deskhand.kit.errors import NotFoundError, SetupError
from deskhand.kit.mail import Mailer
from deskhand.kit.patience import patiently
from deskhand.kit.webhooks import Endpoint

Channel = Literal["email", "webhook"]

_MINUTE, _HOUR = 60, 3600
WAITS = (1, 10, _MINUTE, 5 * _MINUTE, 30 * _MINUTE, 2 * _HOUR, 5 * _HOUR, 10 * _HOUR)
SECONDS_KEPT = 30 * 24 * _HOUR
_AT_ONCE = 4
_MOST_LISTED = 100

log = structlog.get_logger()

outbox = Table(
    "outbox",
    metadata,
    Column("id", String, primary_key=True),
    Column("channel", String, nullable=False),
    Column("recipient", String),
    Column("subject", String, nullable=False),
    Column("body", Text, nullable=False),
    Column("created_at", Double, nullable=False),
    Column("due_at", Double),
    Column("tries", Integer, nullable=False),
    Column("error", String),
    Column("thread_id", String),
    Index("outbox_by_turn", "channel", "due_at"),
)
_LETTER = outbox.c


@dataclass(frozen=True)
class Letter:
    id: str
    channel: Channel
    recipient: str | None
    subject: str
    """A webhook's is the type of its event."""
    body: str
    created_at: float
    due_at: float | None
    """None once it has been given up."""
    tries: int
    error: str | None
    thread_id: str | None = None
    """Of the conversation that it tells of, and is erased with."""


class Outbox:
    """What is meant for a channel that is not set up is dropped."""

    def __init__(self, database: Database, mailer: Mailer | None, hook: Endpoint | None) -> None:
        self._database = database
        self._mailer = mailer
        self._hook = hook

    @property
    def sends_email(self) -> bool:
        return self._mailer is not None

    @property
    def channels(self) -> dict[Channel, bool]:
        """Whether each is set up."""
        return {"email": self.sends_email, "webhook": self._hook is not None}

    def email(
        self, db: Connection, to: str, subject: str, text: str, thread_id: str | None = None
    ) -> None:
        if self._mailer:
            _store(db, "email", to, subject, text, thread_id)

    def webhook(self, db: Connection, event_type: str, data: Mapping[str, object]) -> None:
        if self._hook:
            event = {"type": event_type, "timestamp": datetime.now(UTC), "data": data}
            thread_id = str(data["thread_id"]) if "thread_id" in data else None
            _store(db, "webhook", None, event_type, orjson.dumps(event).decode(), thread_id)

    async def deliver(self, channel: Channel) -> bool:
        """Tries a few that are due, and tells whether there were any. A crash in between sends
        one again, under the same id."""
        letters = await self._database.run(_due, channel)
        await asyncio.gather(*map(self._try, letters))
        return bool(letters)

    async def _try(self, letter: Letter) -> None:
        try:
            await self._send(letter)
        except Exception as error:
            cause = error.message if isinstance(error, SetupError) else type(error).__name__
            await patiently(self._database.run, _put_off, letter, cause)
        else:
            await patiently(self._database.run, discard, letter.id)

    async def _send(self, letter: Letter) -> None:
        if letter.recipient and self._mailer:
            await self._mailer.send(letter.recipient, letter.subject, letter.body)
        elif letter.channel == "webhook" and self._hook:
            await self._hook.post(letter.id, letter.body)
        else:
            raise SetupError(f"The {letter.channel} settings have been removed.")


def undelivered(db: Connection) -> list[Letter]:
    """Those that have failed at least once, newest first."""
    failed = select(outbox).where(_LETTER.tries > 0).order_by(_LETTER.created_at.desc())
    return [Letter(*row) for row in db.execute(failed.limit(_MOST_LISTED))]


def try_again(db: Connection, letter_id: str) -> None:
    change = outbox.update().where(_LETTER.id == letter_id).values(due_at=time.time())
    if not db.execute(change).rowcount:
        raise NotFoundError("letter_not_found", "This has been delivered or discarded.")


def discard(db: Connection, letter_id: str) -> None:
    db.execute(outbox.delete().where(_LETTER.id == letter_id))


def _store(
    db: Connection, channel: Channel, to: str | None, subject: str, body: str, thread_id: str | None
) -> None:
    letter_id, now = f"msg_{secrets.token_hex(12)}", time.time()
    letter = Letter(letter_id, channel, to, subject, body, now, now, 0, None, thread_id)
    db.execute(outbox.insert().values(vars(letter)))


def _due(db: Connection, channel: Channel) -> list[Letter]:
    due = select(outbox).where(_LETTER.channel == channel, _LETTER.due_at <= time.time())
    return [Letter(*row) for row in db.execute(due.order_by(_LETTER.due_at).limit(_AT_ONCE))]


def _put_off(db: Connection, letter: Letter, cause: str) -> None:
    due_at = time.time() + WAITS[letter.tries] if letter.tries < len(WAITS) else None
    values = {"due_at": due_at, "tries": letter.tries + 1, "error": cause}
    db.execute(outbox.update().where(_LETTER.id == letter.id).values(values))
    is_old = _LETTER.created_at < time.time() - SECONDS_KEPT
    db.execute(outbox.delete().where(_LETTER.tries > 0, is_old))
    if due_at:
        log.warning("delivery_failed", id=letter.id, channel=letter.channel, cause=cause)
    else:
        log.error("delivery_given_up", id=letter.id, channel=letter.channel, cause=cause)
