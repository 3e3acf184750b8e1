"""Who owns a thread, as far as has been proved. For staff, who hold no token of theirs."""

import re
import time
from collections.abc import Collection, Iterator
from dataclasses import dataclass

from sqlalchemy import Connection, select

from deskhand.identity.customers import Customer
from deskhand.identity.visitors import Visitor, customers, visitors

_API_KEY = re.compile(r"(?<=^customer)@\w+")


@dataclass(frozen=True)
class Shopper:
    proved: Visitor
    has_lapsed: bool = False
    """Their emailed code no longer gives them their orders."""

    @property
    def visitor(self) -> Visitor:
        """With the permissions that they have now."""
        return Visitor(self.proved.id) if self.has_lapsed else self.proved

    @property
    def name(self) -> str | None:
        customer = self.proved.customer
        if customer is None:
            return self.proved.vouched_email
        return customer.name or customer.email or f"Customer {customer.id}"


def shoppers_of(db: Connection, owner_keys: Collection[str]) -> dict[str, Shopper]:
    ids = [key.partition(":")[2] for key in owner_keys]
    known = {s.proved.owner_key: s for s in (*_customers(db, ids), *_vouched_guests(db, ids))}
    return {key: known.get(_API_KEY.sub("", key)) or Shopper(Visitor(key)) for key in owner_keys}


def _customers(db: Connection, ids: list[str]) -> Iterator[Shopper]:
    for row in db.execute(select(customers).where(customers.c.id.in_(ids))):
        yield Shopper(Visitor(row.id, Customer(**row._asdict())))


def _vouched_guests(db: Connection, ids: list[str]) -> Iterator[Shopper]:
    vouched = select(visitors).where(visitors.c.id.in_(ids), visitors.c.vouched_email.is_not(None))
    for row in db.execute(vouched):
        yield Shopper(Visitor(row.id, None, row.vouched_email), row.vouched_until <= time.time())
