"""A member's signed-in browsers."""

import time

from sqlalchemy import Column, Connection, Double, ForeignKey, String, Table, bindparam

from deskhand.identity.staff import MEMBERS, Member, members
from deskhand.kit.database import metadata
from deskhand.kit.tokens import new_token, token_hash

SESSION_SECONDS = 14 * 24 * 3600

sessions = Table(
    "staff_sessions",
    metadata,
    Column("token_hash", String, primary_key=True),
    Column("member_id", String, ForeignKey("staff_members.id"), nullable=False),
    Column("expires_at", Double, nullable=False),
)
_SIGNED_IN = MEMBERS.join_from(members, sessions).where(
    sessions.c.token_hash == bindparam("hash"), sessions.c.expires_at > bindparam("now")
)


def open_session(db: Connection, member: Member) -> str:
    token, now = new_token(), time.time()
    db.execute(sessions.delete().where(sessions.c.expires_at <= now))
    db.execute(
        sessions.insert().values(
            token_hash=token_hash(token), member_id=member.id, expires_at=now + SESSION_SECONDS
        )
    )
    return token


def signed_in_member(db: Connection, token: str) -> Member | None:
    row = db.execute(_SIGNED_IN, {"hash": token_hash(token), "now": time.time()}).first()
    return Member(*row) if row else None


def end_session(db: Connection, token: str) -> None:
    db.execute(sessions.delete().where(sessions.c.token_hash == token_hash(token)))


def end_sessions_of(db: Connection, member: Member) -> None:
    db.execute(sessions.delete().where(sessions.c.member_id == member.id))
