"""What staff do to a chat. Each deed is a small run in its log."""

import time
from dataclasses import dataclass
from functools import partial
from typing import Literal

import orjson
from sqlalchemy import Connection

from deskhand.actions.records import Ruling
from deskhand.audit.trail import record
from deskhand.conversations import runs, threads
from deskhand.conversations.entries import Entry, entries_after
from deskhand.guardrails.placeholders import Placeholders
from deskhand.guardrails.screening import InputGuards
from deskhand.handoff.forwarding import forward_at
from deskhand.handoff.notices import first_name
from deskhand.handoff.records import Ending, Handoff, open_handoff, owner_of, save_handoff
from deskhand.identity.staff import Member, require_member
from deskhand.kit.errors import ConflictError, ForbiddenError
from deskhand.turns.asides import Aside, own_id
from deskhand.turns.briefing import brief
from deskhand.turns.dispatch import Dispatch
from deskhand.turns.endings import end_handoff, require_open
from deskhand.turns.service import Turns
from deskhand.turns.settlement import drop_open_action

Deed = Literal["claim", "assign", "reply", "note"] | Ending | Ruling


@dataclass(frozen=True)
class Writing:
    text: str
    id: str | None = None
    """The same again is not written twice."""
    last_seen: int | None = None
    """A reply is refused if someone else has written after this event."""


class StaffDesk:
    def __init__(self, turns: Turns, dispatch: Dispatch, guards: InputGuards) -> None:
        self._turns = turns
        self._dispatch = dispatch
        self._guards = guards

    async def claim(self, member: Member, thread_id: str) -> None:
        work = partial(self._claim, member, thread_id)
        await self._turns.aside(thread_id, work, if_busy="silence")

    async def assign(self, member: Member, thread_id: str, assignee_id: str) -> None:
        work = partial(self._assign, member, thread_id, assignee_id)
        await self._turns.aside(thread_id, work, if_busy="silence")

    async def reply(self, member: Member, thread_id: str, reply: Writing) -> None:
        work = partial(self._reply, member, thread_id, reply)
        await self._turns.aside(thread_id, work, if_busy="silence")

    async def note(self, member: Member, thread_id: str, note: Writing) -> None:
        await self._turns.aside(thread_id, partial(_note, member, thread_id, note))

    async def hand_back(self, member: Member, thread_id: str, notes: str = "") -> None:
        work = partial(self._end, member, thread_id, "handed_back", notes)
        await self._turns.aside(thread_id, work)

    async def resolve(self, member: Member, thread_id: str, notes: str = "") -> None:
        work = partial(self._end, member, thread_id, "resolved", notes)
        await self._turns.aside(thread_id, work)

    def tell(self, db: Connection, member: Member, thread_id: str, deed: Deed, text: str) -> Aside:
        """Begins a run in which the member speaks without taking the chat."""
        aside = _begin(db, thread_id, member, deed)
        self._say(db, aside, threads.thread_for_staff(db, thread_id), member, text)
        return aside

    def _claim(self, member: Member, thread_id: str, db: Connection) -> list[Entry]:
        handoff = _current(db, thread_id)
        _require_free(handoff, member)
        if handoff.assignee_id == member.id:
            return []
        aside = _begin(db, thread_id, member, "claim")
        self._give(db, aside, handoff, member)
        return aside.write("staff")

    def _assign(self, member: Member, thread_id: str, to: str, db: Connection) -> list[Entry]:
        handoff = _current(db, thread_id)
        if member.role != "admin" and handoff.assignee_id != member.id:
            raise ForbiddenError(
                "admins_only", "Only an admin can assign a chat that isn't theirs."
            )
        assignee = require_member(db, to)
        if handoff.assignee_id == assignee.id:
            return []
        aside = _begin(db, thread_id, member, "assign", Writing(assignee.name))
        record(db, "assign", f"to {assignee.email}", thread_id)
        self._give(db, aside, handoff, assignee)
        return aside.write("staff")

    def _reply(self, member: Member, thread_id: str, reply: Writing, db: Connection) -> list[Entry]:
        if _is_written(db, thread_id, reply):
            return []
        handoff, now = _current(db, thread_id), time.time()
        _require_fresh(db, thread_id, reply.last_seen, member)
        _require_free(handoff, member)
        aside = _begin(db, thread_id, member, "reply", Writing("", reply.id))
        if handoff.assignee_id != member.id:
            self._give(db, aside, handoff, member)
        handoff.first_reply_at, handoff.late_at = handoff.first_reply_at or now, None
        save_handoff(db, handoff)
        self._say(db, aside, threads.thread_for_staff(db, thread_id), member, reply.text)
        return aside.write("staff")

    def _say(
        self, db: Connection, aside: Aside, thread: threads.Thread, member: Member, text: str
    ) -> None:
        """The shopper gets it as written. A model gets what it would of a shopper's message."""
        name, placeholders = first_name(member.name), Placeholders(thread.placeholders)
        aside.say(name, text)
        screened = self._guards.screen(text, placeholders)
        aside.remember("" if screened.outcome == "blocked" else screened.text, name)
        threads.touch_thread(db, thread, placeholders.values)
        forward_at(db, thread.id, time.time() + 60 * self._dispatch.settings.unseen_minutes)

    def _give(self, db: Connection, aside: Aside, handoff: Handoff, member: Member) -> None:
        # An approval now could cross with whatever the member agrees with the shopper.
        aside.dropped = drop_open_action(db, handoff.thread_id, self._turns.shop)
        if handoff.state == "waiting" and handoff.is_late:
            # It leaves the queue with no clock running, and the shopper is still owed a reply.
            handoff.late_at = time.time() + 60 * self._dispatch.settings.wait_minutes
        handoff.move_to("staff")
        handoff.assignee_id, handoff.assignee_name = member.id, member.name
        save_handoff(db, handoff)
        aside.show(self._dispatch.notice(db, handoff))

    def _end(
        self, member: Member, thread_id: str, ending: Ending, notes: str, db: Connection
    ) -> list[Entry]:
        threads.thread_for_staff(db, thread_id)
        handoff = require_open(db, thread_id)
        if member.role != "admin":
            _require_free(handoff, member)
        aside = _begin(db, thread_id, member, ending, Writing(notes))
        if handoff.assignee_id is None:
            handoff.assignee_id, handoff.assignee_name = member.id, member.name
        return end_handoff(db, aside, handoff, ending, self._dispatch)


def _note(member: Member, thread_id: str, note: Writing, db: Connection) -> list[Entry]:
    threads.thread_for_staff(db, thread_id)
    if _is_written(db, thread_id, note):
        return []
    aside = _begin(db, thread_id, member, "note", note)
    return aside.write(owner_of(open_handoff(db, thread_id)), audience="staff")


def _begin(
    db: Connection, thread_id: str, member: Member, deed: Deed, detail: Writing | None = None
) -> Aside:
    detail = detail or Writing("")
    aside = Aside.begin(db, thread_id, detail.id)
    aside.record_deed(deed, member.id, member.name, detail.text)
    return aside


def _current(db: Connection, thread_id: str) -> Handoff:
    threads.thread_for_staff(db, thread_id)
    return open_handoff(db, thread_id) or brief(db, thread_id, "staff")


def _is_written(db: Connection, thread_id: str, writing: Writing) -> bool:
    return bool(writing.id and runs.find_run(db, thread_id, own_id(writing.id)))


def _require_free(handoff: Handoff, member: Member) -> None:
    if handoff.assignee_id not in (None, member.id):
        raise ConflictError("already_claimed", f"{handoff.assignee_name} has this chat.")


def _require_fresh(db: Connection, thread_id: str, last_seen: int | None, member: Member) -> None:
    unseen = [] if last_seen is None else entries_after(db, thread_id, last_seen, "staff")
    for entry in unseen:
        match orjson.loads(entry.body):
            case {"type": "RUN_STARTED", "input": {"messages": [{"role": "user"}]}}:
                raise _stale("The shopper")
            case {"name": "staff_action", "value": {"action": "reply", **by}}:
                if by["memberId"] != member.id:
                    raise _stale(str(by["memberName"]))


def _stale(author: str) -> ConflictError:
    return ConflictError("stale_reply", f"{author} has written since. Your reply was not sent.")
