"""Tells staff, away from the console, that someone is waiting."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from urllib.parse import quote

from sqlalchemy import Connection

from deskhand.business.settings import Business
from deskhand.conversations.threads import thread_for_staff
from deskhand.handoff.records import Handoff
from deskhand.identity.staff import Member, list_members
from deskhand.kit.hits import StoredCounts, salt_of
from deskhand.kit.outbox import Outbox
from deskhand.kit.rates import per_hour

# Anyone can ask for a person, so anyone could otherwise fill the team's mailboxes.
# One person's share is small, so that they cannot silence the alerts about everybody else.
_EMAILED = {
    "owner": per_hour(5),
    "address": per_hour(20),
    "all": per_hour(60),
}
_TOLD = ("id", "thread_id", "reason", "summary", "intent", "confidence", "attempts")


@dataclass(frozen=True)
class Request:
    """A change to an order, for staff to make."""

    id: str
    thread_id: str
    title: str
    order_url: str | None
    note: str | None


@dataclass(frozen=True)
class Alerts:
    business: Business
    outbox: Outbox
    origin: str | None

    def waiting(self, db: Connection, handoff: Handoff, address: str | None) -> None:
        self._post(db, "handoff.requested", handoff)
        if self._may_email(db, "waiting", handoff.thread_id, address):
            self._email(db, handoff, handoff.summary, list_members(db))

    def unanswered(self, db: Connection, handoff: Handoff) -> None:
        """Such a chat is in no queue, and its member may have gone home."""
        self._post(db, "handoff.unanswered", handoff)
        holder = [member for member in list_members(db) if member.id == handoff.assignee_id]
        self._email(db, handoff, f"They have had no reply from {handoff.assignee_name}.", holder)

    def expired(self, db: Connection, handoff: Handoff) -> None:
        self._post(db, "handoff.expired", handoff)

    def requested(self, db: Connection, request: Request) -> None:
        url = self._url(request.thread_id)
        self.outbox.webhook(db, "action.requested", asdict(request) | {"url": url})
        lines = [request.title, request.note, request.order_url, url or "It is in the console."]
        subject = f"A request is waiting for {self.business.name}"
        if self._may_email(db, "requested", request.thread_id, None):
            text = "\n\n".join(filter(None, lines)) + "\n"
            self._send(db, request.thread_id, subject, text, list_members(db))

    def monitored(self, db: Connection, event_type: str, alert: Mapping[str, object]) -> None:
        """A spent budget is emailed too, since it lasts all day unless someone acts."""
        self.outbox.webhook(db, event_type, alert)
        if event_type == "alert.raised" and alert["monitor"] == "budget":
            subject = f"The day's token budget is spent for {self.business.name}"
            self._send(db, None, subject, f"{alert['summary']}\n", list_members(db))

    def _may_email(self, db: Connection, kind: str, thread_id: str, address: str | None) -> bool:
        """Only what is emailed is counted."""
        if not self.outbox.sends_email:
            return False
        counts = StoredCounts(db, salt_of(db))
        keys = {"owner": thread_for_staff(db, thread_id).owner, "address": address, "all": "all"}
        shares = [(_EMAILED[by], f"alerts {kind} {by} {key}") for by, key in keys.items() if key]
        if any(counts.wait(*share) for share in shares):
            return False
        for share in shares:
            counts.take(*share)
        return True

    def _post(self, db: Connection, event_type: str, handoff: Handoff) -> None:
        told = {name: getattr(handoff, name) for name in _TOLD}
        # What follows a code is a model server's own text, which stays in the console.
        codes = list(dict.fromkeys(error.partition(":")[0] for error in handoff.errors))
        self.outbox.webhook(
            db, event_type, told | {"errors": codes, "url": self._url(handoff.thread_id)}
        )

    def _email(self, db: Connection, handoff: Handoff, why: str, to: Sequence[Member]) -> None:
        subject = f"A shopper is waiting for {self.business.name}"
        text = f"{why}\n\n{self._url(handoff.thread_id) or 'Open the console to reply.'}\n"
        self._send(db, handoff.thread_id, subject, text, to)

    def _send(
        self, db: Connection, thread_id: str | None, subject: str, text: str, to: Sequence[Member]
    ) -> None:
        chosen = self.business.handoff.notify
        for address in [member.email for member in to] if chosen is None else chosen:
            self.outbox.email(db, address, subject, text, thread_id)

    def _url(self, thread_id: str) -> str | None:
        return self.origin and f"{self.origin}/console/inbox/{quote(thread_id, safe='')}"
