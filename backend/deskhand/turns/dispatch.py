"""Puts a chat in the queue for staff, where there are any."""

import time
from dataclasses import dataclass

from sqlalchemy import Connection

from deskhand.actions.records import Action
from deskhand.agents.routing.router import Route
from deskhand.business.handoff import Handoffs, Trigger
from deskhand.conversations.memory import TurnMemory
from deskhand.handoff.alerts import Alerts, Request
from deskhand.handoff.forwarding import reply_address
from deskhand.handoff.notices import Notice, Notices
from deskhand.handoff.records import Handoff, latest_handoff, save_handoff
from deskhand.identity.staff import has_members
from deskhand.turns.briefing import brief

_SECONDS_OF_CALM = 3600


@dataclass(frozen=True)
class Dispatch:
    settings: Handoffs
    notices: Notices
    alerts: Alerts
    assumes_staff: bool
    """A demo or a trial hands off before it has staff, so that this can be tried."""

    def can_call(self, db: Connection, thread_id: str, trigger: Trigger) -> bool:
        has_staff = self.assumes_staff or has_members(db)
        if not (has_staff and trigger in self.settings.when):
            return False
        # Someone whom staff have just given back is often still cross, and would go round again.
        last = latest_handoff(db, thread_id) if trigger == "angry" else None
        return last is None or (last.ended_at or 0) < time.time() - _SECONDS_OF_CALM

    def prepare(
        self, db: Connection, thread_id: str, why: Trigger, memory: TurnMemory, route: Route | None
    ) -> tuple[Handoff, Notice]:
        """Stores nothing."""
        handoff = brief(db, thread_id, why, memory, route)
        self.start_clock(handoff)
        return handoff, self.notice(db, handoff)

    def start_clock(self, handoff: Handoff) -> None:
        handoff.is_late = handoff.is_late or self.notices.back_at() is not None
        wait = 60 * self.settings.wait_minutes
        handoff.late_at = None if handoff.is_late else time.time() + wait

    def notice(self, db: Connection, handoff: Handoff) -> Notice:
        return self.notices.of(handoff, reply_address(db, handoff.thread_id))

    def enqueue(self, db: Connection, handoff: Handoff, address: str | None = None) -> None:
        save_handoff(db, handoff)
        self.alerts.waiting(db, handoff, address)

    def pass_on(self, db: Connection, action: Action, thread_id: str) -> None:
        request = Request(
            action.id, thread_id, action.card.title, action.staff_link, action.staff_note
        )
        self.alerts.requested(db, request)
