"""Emailed links. Each lets one visitor into one thread, and says nothing of who they are."""

import time

from sqlalchemy import Connection, select

from deskhand.conversations.tables import thread_links
from deskhand.identity.visitors import Visitor
from deskhand.kit.tokens import new_token, token_hash

DAYS_VALID = 3
_DAYS_OF_ACCESS = 7
_DAY = 24 * 3600
_LINK = thread_links.c


def issue_link(db: Connection, thread_id: str) -> str:
    token, now = new_token(), time.time()
    db.execute(thread_links.delete().where(_LINK.expires_at <= now))
    values = {"token_hash": token_hash(token), "expires_at": now + DAYS_VALID * _DAY}
    db.execute(thread_links.insert().values(thread_id=thread_id, **values))
    return token


def use_link(db: Connection, visitor: Visitor, token: str) -> str | None:
    """The thread that it opens. Whoever spent it may ask again, in case the answer was lost."""
    now, this = time.time(), _LINK.token_hash == token_hash(token)
    unspent = thread_links.update().where(this, _LINK.used_by.is_(None), _LINK.expires_at > now)
    db.execute(unspent.values(used_by=visitor.id, expires_at=now + _DAYS_OF_ACCESS * _DAY))
    theirs = select(_LINK.thread_id).where(this, _LINK.used_by == visitor.id)
    thread_id: str | None = db.scalar(theirs.where(_LINK.expires_at > now))
    return thread_id


def linked_threads(db: Connection, visitor: Visitor) -> list[str]:
    theirs = select(_LINK.thread_id).where(_LINK.used_by == visitor.id)
    return list(db.scalars(theirs.where(_LINK.expires_at > time.time())))


def hand_on_links(db: Connection, earlier: Visitor, later: Visitor) -> None:
    db.execute(thread_links.update().where(_LINK.used_by == earlier.id).values(used_by=later.id))


def withdraw_links(db: Connection, thread_id: str) -> None:
    db.execute(thread_links.delete().where(_LINK.thread_id == thread_id))
