"""Runs in which the assistant has no part. Each is written whole, in one transaction."""

from dataclasses import replace

from ag_ui import core as agui
from sqlalchemy import Connection

from deskhand.actions.records import Action
from deskhand.actions.store import open_action
from deskhand.conversations import runs
from deskhand.conversations.entries import Audience, Entry, insert_entries, make_entry
from deskhand.conversations.memory import TurnMemory
from deskhand.conversations.runs import Run
from deskhand.guardrails.verdict import Verdict
from deskhand.handoff.notices import Notice
from deskhand.handoff.records import Owner
from deskhand.turns.interrupts import card_event, interrupt_outcome
from deskhand.turns.openings import first_state, focus_after, next_run, opening_events
from deskhand.turns.recorder import new_id, notice_event


def own_id(key: str | None = None) -> str:
    """No client's id can hold this sign, so none can replay such a run or shadow its message."""
    return f"staff!{key or new_id()}"


class Aside:
    def __init__(self, db: Connection, run: Run) -> None:
        self._db = db
        self._run = run
        self._events: list[tuple[agui.BaseEvent, Audience]] = []
        self.messages: list[agui.Message] = []
        self.dropped: Action | None = None
        self.memory: TurnMemory | None = None

    @classmethod
    def begin(cls, db: Connection, thread_id: str, key: str | None = None) -> "Aside":
        return cls(db, next_run(db, thread_id, own_id(key)))

    def remember(self, answer: str, staff_name: str | None = None) -> TurnMemory:
        focus = focus_after(runs.recall(self._db, self._run.thread_id, turns=1))
        self.memory = TurnMemory(question="", answer=answer, staff_name=staff_name, focus=focus)
        return self.memory

    def show(self, notice: Notice) -> None:
        self._events.append((notice_event(notice), "shopper"))

    def say(self, name: str, text: str) -> None:
        key = self._run.id
        start = agui.TextMessageStartEvent(message_id=key, role="assistant", name=name)
        content = agui.TextMessageContentEvent(message_id=key, delta=text)
        end = agui.TextMessageEndEvent(message_id=key)
        self._events += [(event, "shopper") for event in (start, content, end)]

    def revise(self, action: Action) -> None:
        self._events.append((card_event(action), "shopper"))

    def verdict(self, verdict: Verdict) -> None:
        """A block stops nothing that goes to a person, so only staff hear of it."""
        event = agui.ActivitySnapshotEvent(
            message_id=new_id(), activity_type="guardrail", content=verdict.model_dump()
        )
        self._events.append((event, "staff" if verdict.verdict == "blocked" else "shopper"))

    def record_deed(
        self, deed: str, member_id: str | None, member_name: str | None, text: str = ""
    ) -> None:
        told = {
            "action": deed,
            "memberId": member_id,
            "memberName": member_name,
            "text": text or None,
        }
        self._events.append((agui.CustomEvent(name="staff_action", value=told), "staff"))

    def write(self, owner: Owner, audience: Audience = "shopper") -> list[Entry]:
        run = self._run
        opening = [*opening_events(run, self.messages, self.dropped), first_state(owner)]
        told = [*((event, audience) for event in opening), *self._events, (self._end(), audience)]
        entries = [make_entry(run.thread_id, n, *e) for n, e in enumerate(told, run.first_event)]
        runs.insert_run(self._db, replace(run, last_event=entries[-1].id), self.memory)
        insert_entries(self._db, entries)
        return entries

    def _end(self) -> agui.RunFinishedEvent:
        """A card that still waits for the shopper is asked about again, and so stays open."""
        action = open_action(self._db, self._run.thread_id)
        outcome = interrupt_outcome(action) if action else agui.RunFinishedSuccessOutcome()
        run = self._run
        return agui.RunFinishedEvent(thread_id=run.thread_id, run_id=run.id, outcome=outcome)
