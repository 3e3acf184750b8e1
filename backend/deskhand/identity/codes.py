"""One-time codes, by which a visitor shows that an email address is theirs."""

import hashlib
import hmac
import secrets
import time
from dataclasses import dataclass
from typing import Literal

from sqlalchemy import Column, Connection, Double, Index, Integer, String, Table, func, select

from deskhand.identity.customers import email_key
from deskhand.identity.visitors import Visitor, vouch
from deskhand.kit.database import metadata

Purpose = Literal["orders", "replies"]
"""A code does only what its email said that it would."""

DIGITS = 6
MINUTES_VALID = 10
_MOST_TRIES = 3
_HOUR, _DAY = 3600, 24 * 3600
# With three tries each, guessing all day at one address wins once in 33,000 days.
_MOST_FOR_AN_EMAIL = {_HOUR: 3, _DAY: 10}
_MOST_FOR_A_VISITOR = {_HOUR: 5}

email_codes = Table(
    "email_codes",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("visitor_id", String, nullable=False),
    Column("email", String, nullable=False),
    Column("code_hash", String, nullable=False),
    Column("sent_at", Double, nullable=False),
    Column("tries_left", Integer, nullable=False),
    Column("purpose", String, nullable=False, server_default="orders"),
    Index("codes_by_visitor", "visitor_id", "sent_at"),
    Index("codes_by_email", "email", "sent_at"),
)
_CODE = email_codes.c


@dataclass(frozen=True)
class SentCode:
    id: int
    visitor_id: str
    email: str
    code_hash: str
    sent_at: float
    tries_left: int
    purpose: Purpose

    @property
    def is_live(self) -> bool:
        return self.tries_left > 0 and time.time() < self.sent_at + 60 * MINUTES_VALID

    def is_equal_to(self, code: str) -> bool:
        return hmac.compare_digest(self.code_hash, _hash(self.visitor_id, code))


def issue_code(db: Connection, visitor: Visitor, email: str, purpose: Purpose) -> str | None:
    """None when too many have been sent. Only a visitor's latest code counts."""
    now, email = time.time(), email_key(email)
    db.execute(email_codes.delete().where(_CODE.sent_at < now - _DAY))
    if _has_had_enough(db, visitor, email, purpose):
        return None
    code = f"{secrets.randbelow(10**DIGITS):0{DIGITS}}"
    db.execute(
        email_codes.insert().values(
            visitor_id=visitor.id,
            email=email,
            code_hash=_hash(visitor.id, code),
            sent_at=now,
            tries_left=_MOST_TRIES,
            purpose=purpose,
        )
    )
    return code


def withdraw_code(db: Connection, visitor: Visitor, code: str) -> None:
    """For one that could not be sent. The one before it counts again."""
    own = _CODE.visitor_id == visitor.id
    db.execute(email_codes.delete().where(own, _CODE.code_hash == _hash(visitor.id, code)))


def latest_code(db: Connection, visitor: Visitor, purpose: Purpose) -> SentCode | None:
    own = select(email_codes).where(_CODE.visitor_id == visitor.id, _CODE.purpose == purpose)
    row = db.execute(own.order_by(_CODE.id.desc()).limit(1)).first()
    return SentCode(*row) if row else None


def try_code(db: Connection, sent: SentCode, typed: str) -> bool:
    """The right code works once. One for orders vouches for its address."""
    is_right = sent.is_live and sent.is_equal_to(typed)
    tries_left = 0 if is_right else sent.tries_left - 1
    db.execute(email_codes.update().where(_CODE.id == sent.id).values(tries_left=tries_left))
    if is_right and sent.purpose == "orders":
        vouch(db, sent.visitor_id, sent.email)
    return is_right


def _has_had_enough(db: Connection, visitor: Visitor, email: str, purpose: Purpose) -> bool:
    sent, now = select(func.count()).where(_CODE.purpose == purpose), time.time()
    limits = (
        (_CODE.email == email, _MOST_FOR_AN_EMAIL),
        (_CODE.visitor_id == visitor.id, _MOST_FOR_A_VISITOR),
    )
    return any(
        db.execute(sent.where(whose, _CODE.sent_at > now - seconds)).scalar_one() >= most
        for whose, windows in limits
        for seconds, most in windows.items()
    )


def _hash(visitor_id: str, code: str) -> str:
    """Six digits are soon found from their hash, but they need the visitor's token too."""
    return hashlib.sha256(f"{visitor_id} {code}".encode()).hexdigest()
