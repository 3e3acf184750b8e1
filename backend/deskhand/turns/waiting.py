"""What becomes of a request while it waits: the shopper withdraws it, or time passes."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from sqlalchemy import ColumnElement, Connection

from deskhand.audit.trail import DESKHAND, record
from deskhand.conversations.entries import Entry
from deskhand.conversations.threads import access_thread, thread_for_staff, touch_thread
from deskhand.handoff import records
from deskhand.handoff.records import Handoff, owner_of, save_handoff
from deskhand.identity.visitors import Visitor
from deskhand.kit.database import Database
from deskhand.kit.errors import ConflictError, UnavailableError
from deskhand.kit.patience import passed_over_if_faulty
from deskhand.turns.asides import Aside
from deskhand.turns.dispatch import Dispatch
from deskhand.turns.endings import end_handoff, require_open
from deskhand.turns.openings import BusyError
from deskhand.turns.service import Turns


class WaitingRoom:
    def __init__(self, database: Database, turns: Turns, dispatch: Dispatch) -> None:
        self._database = database
        self._turns = turns
        self._dispatch = dispatch

    async def withdraw(self, visitor: Visitor, thread_id: str) -> None:
        await self._turns.aside(thread_id, partial(self._withdraw, visitor, thread_id))

    async def look_round(self) -> None:
        if await self._database.run(records.is_any_due):
            await self._attend(records.ORPHANED, self._release)
            await self._attend(records.OVERDUE, self._tell_of_delay)

    async def close_unattended(self, seconds: float) -> None:
        await self._each(records.unattended(seconds), self._expire)

    async def _attend(
        self,
        is_due: ColumnElement[bool],
        step: Callable[[Connection, Aside, Handoff], None],
    ) -> None:
        def with_notice(db: Connection, aside: Aside, handoff: Handoff) -> list[Entry]:
            step(db, aside, handoff)
            aside.show(self._dispatch.notice(db, handoff))
            return aside.write(owner_of(handoff))

        await self._each(is_due, with_notice)

    async def _each(
        self,
        is_due: ColumnElement[bool],
        write: Callable[[Connection, Aside, Handoff], list[Entry]],
    ) -> None:
        def work(thread_id: str, db: Connection) -> list[Entry]:
            if not records.threads_where(db, is_due, records.handoffs.c.thread_id == thread_id):
                return []
            return write(db, Aside.begin(db, thread_id), require_open(db, thread_id))

        for thread_id in await self._database.run(records.threads_where, is_due):
            # It will still be due the next time round.
            with passed_over_if_faulty("waiting", thread_id), suppress(BusyError, UnavailableError):
                await self._turns.aside(thread_id, partial(work, thread_id), if_busy="raise")

    def _withdraw(self, visitor: Visitor, thread_id: str, db: Connection) -> list[Entry]:
        access_thread(db, visitor, thread_id)
        handoff = records.open_handoff(db, thread_id)
        if handoff is None:
            return []
        if handoff.state == "staff":
            raise ConflictError("already_claimed", "A person has already joined this chat.")
        return end_handoff(db, Aside.begin(db, thread_id), handoff, "withdrawn", self._dispatch)

    def _expire(self, db: Connection, aside: Aside, handoff: Handoff) -> list[Entry]:
        """Its retention period starts now, so that the notice can be read."""
        thread = thread_for_staff(db, handoff.thread_id)
        touch_thread(db, thread, thread.placeholders)
        record(db, "expire_handoff", thread_id=thread.id, by=DESKHAND)
        self._dispatch.alerts.expired(db, handoff)
        return end_handoff(db, aside, handoff, "expired", self._dispatch)

    def _release(self, db: Connection, aside: Aside, handoff: Handoff) -> None:
        aside.record_deed("removed", handoff.assignee_id, handoff.assignee_name)
        handoff.move_to("waiting")
        handoff.assignee_id = handoff.assignee_name = None
        self._dispatch.start_clock(handoff)
        self._dispatch.enqueue(db, handoff)

    def _tell_of_delay(self, db: Connection, _aside: Aside, handoff: Handoff) -> None:
        handoff.is_late, handoff.late_at = True, None
        save_handoff(db, handoff)
        if handoff.state == "staff":
            self._dispatch.alerts.unanswered(db, handoff)
