"""How every run begins."""

import time
from collections.abc import Sequence

from ag_ui import core as agui
from sqlalchemy import Connection

from deskhand.actions.records import Action
from deskhand.conversations import runs
from deskhand.conversations.memory import Focus, TurnMemory
from deskhand.conversations.runs import Run
from deskhand.handoff.records import Owner
from deskhand.kit.errors import ConflictError
from deskhand.turns.interrupts import card_event, resume_entry


class BusyError(ConflictError):
    def __init__(self) -> None:
        super().__init__(
            "run_in_progress", "A reply is still being written here. Wait for it, or stop it."
        )


def next_run(db: Connection, thread_id: str, run_id: str) -> Run:
    latest = runs.latest_run(db, thread_id)
    if latest is None:
        return Run(thread_id, run_id, 1)
    if latest.last_event is None:
        raise BusyError
    return Run(thread_id, run_id, latest.last_event + 1)


def opening_events(
    run: Run, messages: list[agui.Message], settled: Action | None
) -> list[agui.BaseEvent]:
    """RUN_STARTED carries the shopper's input, so that the log alone gives the conversation."""
    thread_id, resume = run.thread_id, [resume_entry(settled)] if settled else None
    started = agui.RunStartedEvent(
        timestamp=round(1000 * time.time()),
        thread_id=thread_id,
        run_id=run.id,
        protocol_version=agui.PROTOCOL_VERSION,
        input=agui.RunAgentInput(
            thread_id=thread_id, run_id=run.id, messages=messages, resume=resume
        ),
    )
    return [started, card_event(settled)] if settled else [started]


def first_state(owner: Owner) -> agui.StateSnapshotEvent:
    state = {"owner": owner, "specialist": None, "intent": None, "confidence": None}
    return agui.StateSnapshotEvent(snapshot=state)


def focus_after(earlier: Sequence[TurnMemory]) -> Focus:
    return earlier[-1].focus.model_copy(deep=True) if earlier else Focus()
