"""Writes one live run to the log: numbered, rightly nested, and with one end."""

from functools import partial

from ag_ui import core as agui
from sqlalchemy import Connection

from deskhand.actions.records import Action
from deskhand.actions.store import insert_action
from deskhand.conversations.entries import Audience, make_entry
from deskhand.conversations.log import EventLog
from deskhand.conversations.memory import TurnMemory
from deskhand.conversations.runs import Run, end_run
from deskhand.conversations.scribe import Change, Pen
from deskhand.conversations.transcript import Json
from deskhand.quality.facts import insert_facts
from deskhand.turns.interrupts import card_event, interrupt_outcome
from deskhand.turns.tally import Tally


class RunWriter:
    """What is cut short stays open until the end; after an error, nothing needs closing."""

    def __init__(self, log: EventLog, pen: Pen, run: Run, newest_event: int, tally: Tally) -> None:
        self._log = log
        self._pen = pen
        self.run = run
        self._newest = newest_event
        self._closers: list[agui.BaseEvent] = []
        self.tally = tally
        self.message_end: agui.TextMessageEndEvent | None = None
        """That of the message which is being written."""
        self._tokens: dict[str, tuple[int, int]] = {}

    def emit(
        self,
        event: agui.BaseEvent,
        audience: Audience = "shopper",
        along_with: Change | None = None,
    ) -> None:
        self.tally.count(event)
        entry = make_entry(self.run.thread_id, self._newest + 1, event, audience)
        self._newest = entry.id
        self._log.append(self._pen, entry, along_with)

    def add_usage(self, model: str, sent: int, received: int) -> None:
        sent_before, received_before = self._tokens.get(model, (0, 0))
        self._tokens[model] = sent_before + sent, received_before + received
        self.tally.used_tokens(self._tokens)

    @property
    def usage(self) -> list[agui.TokenUsage]:
        """Summed for each model that reported any."""
        return [
            agui.TokenUsage(
                model=model, input_tokens=sent, output_tokens=received, total_tokens=sent + received
            )
            for model, (sent, received) in self._tokens.items()
            if sent or received
        ]

    def open(self, event: agui.BaseEvent, closer: agui.BaseEvent) -> None:
        self.emit(event)
        self._closers.append(closer)

    def end_message(self) -> None:
        if self.message_end:
            self.emit(self.message_end)
            self.message_end = None

    def close_innermost(self) -> None:
        self.end_message()
        self.emit(self._closers.pop())

    def close_all(self) -> None:
        self.end_message()
        while self._closers:
            self.close_innermost()

    async def messages(self) -> list[Json]:
        return await self._log.messages(self.run.thread_id)

    def finish(self, memory: TurnMemory | None) -> None:
        self._finish(agui.RunFinishedSuccessOutcome(), memory)

    def stop(self, memory: TurnMemory | None, by: str) -> None:
        self._finish(agui.RunFinishedCancelledOutcome(), memory, metadata={"stoppedBy": by})

    def interrupt(self, memory: TurnMemory | None, action: Action, message_id: str) -> None:
        """The action, its card and the run's end are committed together, or not at all."""
        self.close_all()
        thread_id = self.run.thread_id
        storing = partial(insert_action, action=action, thread_id=thread_id, message_id=message_id)
        self.emit(card_event(action), along_with=storing)
        self._finish(interrupt_outcome(action), memory)

    def fail(self, memory: TurnMemory | None, code: str, message: str) -> None:
        self._end(agui.RunErrorEvent(message=message, code=code, usage=self.usage or None), memory)

    def _finish(
        self,
        outcome: agui.RunFinishedOutcome,
        memory: TurnMemory | None,
        metadata: dict[str, str] | None = None,
    ) -> None:
        self.close_all()
        event = agui.RunFinishedEvent(
            thread_id=self.run.thread_id,
            run_id=self.run.id,
            outcome=outcome,
            usage=self.usage or None,
            metadata=metadata,
        )
        self._end(event, memory)

    def _end(
        self, event: agui.RunFinishedEvent | agui.RunErrorEvent, memory: TurnMemory | None
    ) -> None:
        last_event, facts = self._newest + 1, self.tally.close(event, memory)

        def ending(db: Connection) -> None:
            end_run(db, self.run, last_event, memory)
            if self.tally.is_stored:
                insert_facts(db, facts)

        # In one transaction, so a client that has seen the end can always start the next run.
        self.emit(event, along_with=ending)
