"""Writes one run's AG-UI events to the log, keeping the protocol's nesting rules."""

import secrets
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial

import orjson
from ag_ui import core as agui
from pydantic import JsonValue
from sqlalchemy import Connection

from deskhand.actions.records import Action
from deskhand.actions.store import insert_action, update_action
from deskhand.agents.cards import Card
from deskhand.agents.routing.router import Route
from deskhand.agents.specialists import Specialist
from deskhand.conversations.entries import Audience, make_entry
from deskhand.conversations.log import Change, EventLog
from deskhand.conversations.memory import TurnMemory
from deskhand.conversations.runs import Run, end_run
from deskhand.conversations.transcript import Transcript
from deskhand.guardrails.verdict import Verdict
from deskhand.handoff.notices import Notice
from deskhand.handoff.records import Owner
from deskhand.quality.facts import insert_facts
from deskhand.turns.interrupts import card_event, interrupt_outcome
from deskhand.turns.openings import first_state
from deskhand.turns.tally import Tally


def new_id() -> str:
    return secrets.token_urlsafe(9)


def notice_event(notice: Notice) -> agui.ActivitySnapshotEvent:
    content = notice.model_dump(mode="json")
    return agui.ActivitySnapshotEvent(
        message_id=notice.id, activity_type="handoff", content=content
    )


def _changed(**state: object) -> agui.StateDeltaEvent:
    changes = [{"op": "replace", "path": f"/{k}", "value": v} for k, v in state.items()]
    return agui.StateDeltaEvent.model_validate({"delta": changes})


class Recorder:
    """The `Reporter` of a run. A step or specialist that is cut short stays open until `finish`
    closes it; after an error, the protocol needs nothing closed."""

    def __init__(self, log: EventLog, run: Run, newest_event: int, tally: Tally | None) -> None:
        self._tally = tally
        self._log = log
        self._run = run
        self._newest = newest_event
        self._closers: list[agui.BaseEvent] = []
        self._subagents: dict[str, str] = {}
        self._author: str | None = None
        self._open_message: agui.TextMessageEndEvent | None = None
        self._said: set[str] = set()
        self._usage: list[agui.TokenUsage] | None = None
        self.route: Route | None = None

    def open(self, owner: Owner) -> None:
        self._emit(first_state(owner))

    @contextmanager
    def step(self, name: str) -> Iterator[None]:
        self._emit(agui.StepStartedEvent(step_name=name))
        self._closers.append(agui.StepFinishedEvent(step_name=name))
        yield
        self._close_innermost()

    def routed(self, route: Route) -> None:
        if self._tally:
            self._tally.routed(route)
        self.route = route
        self._emit(_changed(**vars(route)))

    @contextmanager
    def working(self, specialists: Sequence[Specialist]) -> Iterator[None]:
        for specialist in specialists:
            run_id = self._subagents[specialist.name] = new_id()
            self._emit(
                agui.SubagentStartedEvent(
                    subagent_run_id=run_id, name=specialist.name, description=specialist.description
                )
            )
            self._closers.append(agui.SubagentFinishedEvent(subagent_run_id=run_id))
        yield
        self._author = None
        for _ in specialists:
            self._close_innermost()

    def credit(self, specialist: str) -> None:
        self._author = self._subagents[specialist]

    def tool_called(self, call_id: str, tool: str, arguments: dict[str, JsonValue]) -> None:
        self._end_message()
        by, whole = self._author, orjson.dumps(arguments).decode()
        self._emit(
            agui.ToolCallStartEvent(tool_call_id=call_id, tool_call_name=tool, subagent_run_id=by)
        )
        self._emit(agui.ToolCallArgsEvent(tool_call_id=call_id, delta=whole, subagent_run_id=by))
        self._emit(agui.ToolCallEndEvent(tool_call_id=call_id, subagent_run_id=by))

    def tool_returned(self, call_id: str, summary: str) -> None:
        self._emit(
            agui.ToolCallResultEvent(
                message_id=new_id(),
                tool_call_id=call_id,
                content=summary,
                role="tool",
                subagent_run_id=self._author,
            )
        )

    @property
    def mid_message(self) -> bool:
        return self._open_message is not None

    def say(self, text: str) -> None:
        by = self._author
        if self._open_message is None:
            if text.isspace():
                return
            key = new_id()
            self._said.add(key)
            self._open_message = agui.TextMessageEndEvent(message_id=key, subagent_run_id=by)
            self._emit(
                agui.TextMessageStartEvent(message_id=key, role="assistant", subagent_run_id=by)
            )
        key = self._open_message.message_id
        self._emit(agui.TextMessageContentEvent(message_id=key, delta=text, subagent_run_id=by))

    async def withdraw(self) -> None:
        """AG-UI can remove a message only by restating all the others."""
        self._end_message()
        if not self._said:
            return
        await self._log.committed()
        transcript = Transcript()
        async for page in self._log.history(self._run.thread_id):
            transcript.extend(page)
        kept = [
            m for m in transcript.messages if m["id"] not in self._said and m["role"] != "activity"
        ]
        self._said.clear()
        self._emit(agui.MessagesSnapshotEvent.model_validate({"messages": kept}))

    def show(self, card: Card) -> None:
        self._activity(card.activity_type, card.model_dump(mode="json"))

    def verdict(self, verdict: Verdict) -> None:
        self._activity("guardrail", verdict.model_dump())

    def used_tokens(self, model: str, input_tokens: int, output_tokens: int) -> None:
        if self._tally:
            self._tally.used_tokens(model, input_tokens, output_tokens)
        if not (input_tokens or output_tokens):
            return
        usage = agui.TokenUsage(
            model=model,
            input_tokens=input_tokens,
            output_tokens=output_tokens,
            total_tokens=input_tokens + output_tokens,
        )
        self._usage = [*(self._usage or ()), usage]

    def note_for_staff(self, name: str, detail: str) -> None:
        self._emit(agui.CustomEvent(name=name, value=detail), "staff")

    def hand_off(self, notice: Notice, enqueue: Change) -> None:
        """The request and its notice are committed together, or not at all."""
        self._close_all()
        self._emit(_changed(owner="waiting"))
        self._emit(notice_event(notice), along_with=enqueue)

    def finish(self, memory: TurnMemory | None) -> None:
        self._close_all()
        self._finish(agui.RunFinishedSuccessOutcome(), memory)

    def stop(self, memory: TurnMemory | None, by: str) -> None:
        self._close_all()
        self._finish(agui.RunFinishedCancelledOutcome(), memory, metadata={"stoppedBy": by})

    def interrupt(self, memory: TurnMemory | None, action: Action, message_id: str) -> None:
        """The action, its card and the run's end are committed together, or not at all."""
        self._close_all()
        thread_id = self._run.thread_id
        storing = partial(insert_action, action=action, thread_id=thread_id, message_id=message_id)
        self._emit(card_event(action), along_with=storing)
        self._finish(interrupt_outcome(action), memory)

    def revise(self, action: Action) -> None:
        self._emit(card_event(action), along_with=partial(update_action, action=action))

    def fail(self, memory: TurnMemory | None, code: str, message: str) -> None:
        self._end(agui.RunErrorEvent(message=message, code=code, usage=self._usage), memory)

    def _finish(
        self,
        outcome: agui.RunFinishedOutcome,
        memory: TurnMemory | None,
        metadata: dict[str, str] | None = None,
    ) -> None:
        run = self._run
        event = agui.RunFinishedEvent(
            thread_id=run.thread_id,
            run_id=run.id,
            outcome=outcome,
            usage=self._usage,
            metadata=metadata,
        )
        self._end(event, memory)

    def _end(
        self, event: agui.RunFinishedEvent | agui.RunErrorEvent, memory: TurnMemory | None
    ) -> None:
        last_event, facts = self._newest + 1, self._tally and self._tally.close(event, memory)

        def ending(db: Connection) -> None:
            end_run(db, self._run, last_event, memory)
            if facts:
                insert_facts(db, facts)

        # In one transaction, so a client that has seen the end can always start the next run.
        self._emit(event, along_with=ending)

    def _activity(self, kind: str, content: dict[str, JsonValue]) -> None:
        self._end_message()
        self._emit(
            agui.ActivitySnapshotEvent(
                message_id=new_id(),
                activity_type=kind,
                content=content,
                subagent_run_id=self._author,
            )
        )

    def _end_message(self) -> None:
        if self._open_message:
            self._emit(self._open_message)
            self._open_message = None

    def _close_all(self) -> None:
        self._end_message()
        while self._closers:
            self._close_innermost()

    def _close_innermost(self) -> None:
        self._end_message()
        self._emit(self._closers.pop())

    def _emit(
        self,
        event: agui.BaseEvent,
        audience: Audience = "shopper",
        along_with: Change | None = None,
    ) -> None:
        if self._tally:
            self._tally.count(event)
        self._newest += 1
        entry = make_entry(self._run.thread_id, self._newest, event, audience)
        self._log.append(entry, along_with)
