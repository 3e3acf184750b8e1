"""Visitors who come through another program. Its API key stands in for a token of their own."""

from dataclasses import replace

from sqlalchemy import Connection, select

from deskhand.identity.visitors import Visitor, note_customer, visitors, vouched_email_in
from deskhand.kit.tokens import new_token, token_hash


def enrol(db: Connection, visitor: Visitor) -> Visitor:
    """Gives them a record, with no usable token, and adds what an emailed code has proved."""
    if visitor.customer:
        note_customer(db, visitor.customer)
    if row := db.execute(select(visitors).where(visitors.c.id == visitor.id)).first():
        return replace(visitor, vouched_email=vouched_email_in(row))
    unusable = {"token_hash": token_hash(new_token()), "expires_at": 0}
    db.execute(visitors.insert().values(id=visitor.id, **unusable))
    return visitor
