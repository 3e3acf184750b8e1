"""Puts what the assistant reports into AG-UI's events."""

import secrets
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

import orjson
from ag_ui import core as agui
from pydantic import JsonValue
from sqlalchemy import Connection

from deskhand.actions.records import FOR_STAFF, Action
from deskhand.actions.store import update_action
from deskhand.agents.cards import Card
from deskhand.agents.routing.router import Route
from deskhand.agents.specialists import Specialist
from deskhand.conversations.scribe import Change
from deskhand.guardrails.verdict import Verdict
from deskhand.handoff.notices import Notice
from deskhand.turns.interrupts import card_event
from deskhand.turns.run_writer import RunWriter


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
    """The `Reporter` of a live run."""

    def __init__(self, writer: RunWriter, tell_staff: Callable[[Connection, Action], None]) -> None:
        self._tell_staff = tell_staff
        self._writer = writer
        self._emit = writer.emit
        self._tally = writer.tally
        self._subagents: dict[str, str] = {}
        self._author: str | None = None
        self._said: set[str] = set()
        self.route: Route | None = None
        self.has_revised = False

    @contextmanager
    def step(self, name: str) -> Iterator[None]:
        started = agui.StepStartedEvent(step_name=name)
        self._writer.open(started, agui.StepFinishedEvent(step_name=name))
        yield
        self._writer.close_innermost()

    def routed(self, route: Route) -> None:
        if route == self.route:
            return
        self._tally.routed(route)
        self.route = route
        self._emit(_changed(**vars(route)))

    @contextmanager
    def working(self, specialists: Sequence[Specialist]) -> Iterator[None]:
        for specialist in specialists:
            run_id = self._subagents[specialist.name] = new_id()
            started = agui.SubagentStartedEvent(
                subagent_run_id=run_id, name=specialist.name, description=specialist.summary
            )
            self._writer.open(started, agui.SubagentFinishedEvent(subagent_run_id=run_id))
        yield
        self._author = None
        for _ in specialists:
            self._writer.close_innermost()

    def credit(self, specialist: str) -> None:
        self._author = self._subagents[specialist]

    def tool_called(
        self, call_id: str, tool: str, arguments: dict[str, JsonValue], by: str | None = None
    ) -> None:
        by, whole = self._break_in(by), orjson.dumps(arguments).decode()
        self._emit(
            agui.ToolCallStartEvent(tool_call_id=call_id, tool_call_name=tool, subagent_run_id=by)
        )
        self._emit(agui.ToolCallArgsEvent(tool_call_id=call_id, delta=whole, subagent_run_id=by))
        self._emit(agui.ToolCallEndEvent(tool_call_id=call_id, subagent_run_id=by))

    def tool_returned(self, call_id: str, summary: str, by: str | None = None) -> None:
        self._emit(
            agui.ToolCallResultEvent(
                message_id=new_id(),
                tool_call_id=call_id,
                content=summary,
                role="tool",
                subagent_run_id=self._subagents[by] if by else self._author,
            )
        )

    @property
    def mid_message(self) -> bool:
        return self._writer.message_end is not None

    def say(self, text: str) -> None:
        by = self._author
        if self._writer.message_end is None:
            if text.isspace():
                return
            key = new_id()
            self._said.add(key)
            self._writer.message_end = agui.TextMessageEndEvent(message_id=key, subagent_run_id=by)
            self._emit(
                agui.TextMessageStartEvent(message_id=key, role="assistant", subagent_run_id=by)
            )
        key = self._writer.message_end.message_id
        self._emit(agui.TextMessageContentEvent(message_id=key, delta=text, subagent_run_id=by))

    def end_message(self) -> None:
        self._writer.end_message()

    async def withdraw(self) -> None:
        """AG-UI can remove a message only by restating all the others."""
        self._writer.end_message()
        if not self._said:
            return
        kept = [m for m in await self._writer.messages() if m["id"] not in self._said]
        self._said.clear()
        self._emit(agui.MessagesSnapshotEvent.model_validate({"messages": kept}))

    def show(self, card: Card) -> None:
        self._activity(card.activity_type, card.model_dump(mode="json"))

    def verdict(self, verdict: Verdict, by: str | None = None) -> None:
        self._activity("guardrail", verdict.model_dump(), by)

    def used_tokens(self, model: str, input_tokens: int, output_tokens: int) -> None:
        self._writer.add_usage(model, input_tokens, output_tokens)

    def note_for_staff(self, name: str, detail: str) -> None:
        self._emit(agui.CustomEvent(name=name, value=detail), "staff")

    def hand_off(self, notice: Notice, enqueue: Change) -> None:
        """The request and its notice are committed together, or not at all."""
        self._writer.close_all()
        self._emit(_changed(owner="waiting"))
        self._emit(notice_event(notice), along_with=enqueue)

    def revise(self, action: Action) -> None:
        def store(db: Connection) -> None:
            update_action(db, action)
            if action.card.status in FOR_STAFF:
                self._tell_staff(db, action)

        self.has_revised = True
        self._emit(card_event(action), along_with=store)

    def _break_in(self, specialist: str | None) -> str | None:
        """The sub-agent for what comes next. It ends its own message, and never another's."""
        author = self._subagents[specialist] if specialist else self._author
        if author == self._author:
            self._writer.end_message()
        return author

    def _activity(self, kind: str, content: dict[str, JsonValue], by: str | None = None) -> None:
        self._emit(
            agui.ActivitySnapshotEvent(
                message_id=new_id(),
                activity_type=kind,
                content=content,
                subagent_run_id=self._break_in(by),
            )
        )
