"""One-time codes, by which a visitor shows that an email address is theirs."""

import hashlib
import hmac
import secrets
import time
from typing import Literal

from sqlalchemy import Column, Connection, Double, Index, Integer, String, Table, func, select

from deskhand.identity.visitors import Visitor, vouch
from deskhand.kit.database import metadata

DIGITS = 6
MINUTES_VALID = 10
_MOST_TRIES = 3
_HOUR, _DAY = 3600, 24 * 3600
# With three tries each, guessing all day at one address wins once in 33,000 days.
_MOST_FOR_AN_EMAIL = {_HOUR: 3, _DAY: 10}
_MOST_FOR_A_VISITOR = {_HOUR: 5}

Failure = Literal["wrong", "spent"]

email_codes = Table(
    "email_codes",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("visitor_id", String, nullable=False),
    Column("email", String, nullable=False),
    Column("code_hash", String, nullable=False),
    Column("sent_at", Double, nullable=False),
    Column("tries_left", Integer, nullable=False),
    Index("codes_by_visitor", "visitor_id", "sent_at"),
    Index("codes_by_email", "email", "sent_at"),
)
_CODE = email_codes.c


def issue_code(db: Connection, visitor: Visitor, email: str) -> str | None:
    """None when too many have been sent. Only a visitor's latest code counts."""
    now, email = time.time(), email.casefold()
    db.execute(email_codes.delete().where(_CODE.sent_at < now - _DAY))
    limits = (
        (_CODE.email == email, _MOST_FOR_AN_EMAIL),
        (_CODE.visitor_id == visitor.id, _MOST_FOR_A_VISITOR),
    )
    for whose, windows in limits:
        for seconds, most in windows.items():
            recent = select(func.count()).where(whose, _CODE.sent_at > now - seconds)
            if db.execute(recent).scalar_one() >= most:
                return None
    code = f"{secrets.randbelow(10**DIGITS):0{DIGITS}}"
    db.execute(
        email_codes.insert().values(
            visitor_id=visitor.id,
            email=email,
            code_hash=_hash(visitor, code),
            sent_at=now,
            tries_left=_MOST_TRIES,
        )
    )
    return code


def redeem_code(db: Connection, visitor: Visitor, code: str) -> tuple[str | None, Failure | None]:
    """Gives the address that a right code vouches for. The code then works no more."""
    own = select(email_codes).where(_CODE.visitor_id == visitor.id)
    latest = db.execute(own.order_by(_CODE.id.desc()).limit(1)).first()
    if latest is None or not latest.tries_left or latest.sent_at < time.time() - 60 * MINUTES_VALID:
        return None, "spent"
    is_right = hmac.compare_digest(latest.code_hash, _hash(visitor, code))
    tries_left = 0 if is_right else latest.tries_left - 1
    db.execute(email_codes.update().where(_CODE.id == latest.id).values(tries_left=tries_left))
    if not is_right:
        return None, "wrong" if tries_left else "spent"
    vouch(db, visitor, latest.email)
    return latest.email, None


def _hash(visitor: Visitor, code: str) -> str:
    return hashlib.sha256(f"{visitor.id} {code}".encode()).hexdigest()
