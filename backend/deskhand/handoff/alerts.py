"""Tells staff, away from the console, that someone is waiting."""

import time
from collections.abc import Sequence
from dataclasses import dataclass
from urllib.parse import quote

from sqlalchemy import Connection

from deskhand.business.settings import Business
from deskhand.handoff.records import Handoff, requests_since
from deskhand.identity.staff import list_members
from deskhand.kit.outbox import Outbox

# Anyone can ask for a person, so anyone could otherwise fill the team's mailboxes.
_MOST_EMAILED_IN_AN_HOUR = 60
_TOLD = ("id", "thread_id", "reason", "summary", "intent", "confidence", "attempts", "errors")


@dataclass(frozen=True)
class Alerts:
    business: Business
    outbox: Outbox
    origin: str | None

    def waiting(self, db: Connection, handoff: Handoff) -> None:
        path = f"/console/inbox/{quote(handoff.thread_id, safe='')}"
        url = self.origin and self.origin + path
        told = {name: getattr(handoff, name) for name in _TOLD}
        self.outbox.webhook(db, "handoff.requested", told | {"url": url})
        subject = f"A shopper is waiting for {self.business.name}"
        text = f"{handoff.summary}\n\n{url or 'Open the console to reply.'}\n"
        for address in self._recipients(db):
            self.outbox.email(db, address, subject, text)

    def _recipients(self, db: Connection) -> Sequence[str]:
        if requests_since(db, time.time() - 3600) > _MOST_EMAILED_IN_AN_HOUR:
            return ()
        chosen = self.business.handoff.notify
        return [member.email for member in list_members(db)] if chosen is None else chosen
