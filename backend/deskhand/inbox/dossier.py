"""All that is known of one conversation, beside what was said in it."""

from dataclasses import dataclass
from typing import Literal

from sqlalchemy import Connection, select

from deskhand.conversations.tables import threads
from deskhand.conversations.threads import thread_for_staff
from deskhand.handoff.forwarding import reply_address
from deskhand.handoff.records import Handoff, latest_handoff
from deskhand.identity.customers import email_key
from deskhand.identity.shoppers import Shopper, shoppers_of
from deskhand.inbox.filing import Box
from deskhand.inbox.tables import inbox

Proof = Literal["sign_in", "code", "lapsed_code", "replies", "typed"]
"""With `replies`, it is confirmed for staff replies only. With `typed`, nothing is proved."""


@dataclass(frozen=True)
class Dossier:
    box: Box
    shopper: Shopper
    emails: dict[str, Proof]
    reply_address: str | None
    placeholders: dict[str, str]
    handoff: Handoff | None
    """The latest, open or not."""


def dossier_of(db: Connection, thread_id: str) -> Dossier:
    placeholders = thread_for_staff(db, thread_id).placeholders
    placed = select(threads.c.owner, inbox.c.box).outerjoin(inbox)
    owner, box = db.execute(placed.where(threads.c.id == thread_id)).one()
    shopper, address = shoppers_of(db, [owner])[owner], reply_address(db, thread_id)
    emails = _emails(shopper, address, placeholders)
    return Dossier(
        box or "bot", shopper, emails, address, placeholders, latest_handoff(db, thread_id)
    )


def proof_of(shopper: Shopper) -> Proof | None:
    if shopper.proved.customer:
        return "sign_in"
    if shopper.proved.vouched_email:
        return "lapsed_code" if shopper.has_lapsed else "code"
    return None


def _emails(
    shopper: Shopper, address: str | None, placeholders: dict[str, str]
) -> dict[str, Proof]:
    """Each with its best proof."""
    emails: dict[str, Proof] = dict.fromkeys(shopper.proved.emails, proof_of(shopper) or "typed")
    if address:
        emails.setdefault(email_key(address), "replies")
    for placeholder, value in placeholders.items():
        if placeholder.startswith("[EMAIL"):
            emails.setdefault(email_key(value), "typed")
    return emails
