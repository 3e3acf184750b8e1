"""Replies that the whole team can insert."""

from dataclasses import dataclass

from sqlalchemy import Column, Connection, String, Table, Text, select

from deskhand.kit.database import metadata
from deskhand.kit.errors import ConflictError, NotFoundError

_MOST = 500

saved_replies = Table(
    "saved_replies",
    metadata,
    Column("id", String, primary_key=True),
    Column("title", String, nullable=False),
    Column("text", Text, nullable=False),
)
_ROW = saved_replies.c


@dataclass(frozen=True)
class SavedReply:
    id: str
    title: str
    text: str


def list_replies(db: Connection) -> list[SavedReply]:
    found = (SavedReply(*row) for row in db.execute(select(saved_replies)))
    return sorted(found, key=lambda reply: reply.title.casefold())


def add_reply(db: Connection, reply: SavedReply) -> None:
    if len(_others(db, reply)) >= _MOST:
        raise ConflictError("too_many_replies", f"There can be {_MOST} saved replies at most.")
    db.execute(saved_replies.insert().values(vars(reply)))


def change_reply(db: Connection, reply: SavedReply) -> None:
    _others(db, reply)
    if not db.execute(
        saved_replies.update().where(_ROW.id == reply.id).values(vars(reply))
    ).rowcount:
        raise NotFoundError("reply_not_found", "This saved reply has been deleted.")


def delete_reply(db: Connection, reply_id: str) -> None:
    db.execute(saved_replies.delete().where(_ROW.id == reply_id))


def _others(db: Connection, reply: SavedReply) -> list[str]:
    """Their titles, which the reply's own must not be among."""
    titles = [t.casefold() for t in db.scalars(select(_ROW.title).where(_ROW.id != reply.id))]
    if reply.title.casefold() in titles:
        raise ConflictError("title_taken", f"There is already a reply called “{reply.title}”.")
    return titles
