"""Who is calling, and which threads and runs their contexts and tasks stand for."""

import hashlib
import re
from dataclasses import dataclass

from sqlalchemy import ColumnElement, Connection
from starlette.datastructures import Headers

from deskhand.conversations.tables import threads
from deskhand.identity.api_keys import ApiKey, authenticate_key
from deskhand.identity.customers import Customer, IdentityTokens
from deskhand.identity.headers import customer_in, key_in
from deskhand.identity.visitors import Visitor

CONTEXT_ID = re.compile(r"[\w.:@~+=-]{1,100}", re.ASCII)


@dataclass(frozen=True)
class Caller:
    """A key with one customer's proof, or else the key's guests."""

    key: ApiKey
    customer: Customer | None

    def thread_id(self, context_id: str) -> str:
        """Each caller has ids of its own, so the same context id is never another's thread."""
        whose = f"{self.key.id} {self.customer.id if self.customer else ''}"
        return f"a2a-{digest(whose)}-{context_id}"

    def context_id(self, thread_id: str) -> str:
        return thread_id.removeprefix(self.thread_id(""))

    def visitor(self, context_id: str) -> Visitor:
        """Each context of a guest is taken for another person, with limits of their own."""
        person = f"customer:{self.customer.id}" if self.customer else f"guest:{context_id}"
        return Visitor(f"{self.key.id}:{person}", self.customer, key_id=self.key.id)

    @property
    def owns_thread(self) -> ColumnElement[bool]:
        owner = self.visitor("").owner_key
        if self.customer:
            return threads.c.owner == owner
        # LIKE alone uses no index. Letters bound the range, as they sort alike in any collation.
        stem = owner.removesuffix("guest:")
        return threads.c.owner.between(f"{stem}g", f"{stem}h") & threads.c.owner.startswith(owner)


def identify(db: Connection, headers: Headers, identity: IdentityTokens) -> Caller:
    key = authenticate_key(db, key_in(headers))
    key.require("a2a")
    return Caller(key, customer_in(headers, identity))


def digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:20]
