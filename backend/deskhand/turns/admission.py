"""Accepts a message as a new run, or recognises a run that was already started."""

import re
from dataclasses import dataclass

from ag_ui import core as agui
from limits import RateLimitItemPerMinute
from sqlalchemy import Connection

from deskhand.business.settings import Business
from deskhand.conversations import runs, threads
from deskhand.conversations.entries import Entry, insert_entries, make_entry
from deskhand.conversations.memory import Focus, TurnMemory
from deskhand.conversations.runs import Run
from deskhand.guardrails.placeholders import Placeholders
from deskhand.guardrails.screening import InputGuards, Screened
from deskhand.identity.visitors import Visitor
from deskhand.kit.errors import ConflictError, InvalidInputError, TooLargeError
from deskhand.kit.throttle import Throttle

_ID = re.compile(r"(?!\.+$)[\w.:@~+=-]{1,128}", re.ASCII)
_UNPRINTABLE = re.compile(r"[\x00-\x08\x0b-\x1f\x7f\ud800-\udfff]")
_INVISIBLE = re.compile(r"[\s\u00ad\u200b-\u200f\u2060\ufeff]*")


@dataclass(frozen=True)
class TurnRequest:
    """All that is taken from a client. History, state and tools are the server's own."""

    thread_id: str
    run_id: str
    message_id: str
    text: str


@dataclass(frozen=True)
class Admitted:
    run: Run
    started: Entry
    screened: Screened
    placeholders: Placeholders
    earlier: list[TurnMemory]
    memory: TurnMemory | None
    """None for a blocked message, which no model may ever read."""


class Admission:
    def __init__(self, business: Business, guards: InputGuards) -> None:
        self._business = business
        self._guards = guards
        self._throttle = Throttle(RateLimitItemPerMinute(business.limits.messages_per_minute))

    def admit(self, db: Connection, visitor: Visitor, request: TurnRequest) -> Admitted | Run:
        """A bare Run is one that this request repeats."""
        text = self._checked_text(request)
        thread = threads.find_thread(db, visitor, request.thread_id)
        if thread and (repeated := runs.find_run(db, thread.id, request.run_id)):
            return repeated
        run = Run(request.thread_id, request.run_id, _next_event(db, thread))
        most = self._business.limits.messages_per_minute
        self._throttle.admit(
            visitor.owner_key, f"More than {most} messages in a minute. Please wait a moment."
        )
        placeholders = Placeholders(thread.placeholders if thread else None)
        screened = self._guards.screen(text, placeholders)
        earlier = runs.recall(db, thread.id, self._business.memory_turns) if thread else []
        focus = earlier[-1].focus.model_copy(deep=True) if earlier else Focus()
        blocked = screened.outcome == "blocked"
        memory = None if blocked else TurnMemory(question=screened.text, focus=focus)
        if thread:
            threads.touch_thread(db, thread, placeholders.values)
        else:
            threads.create_thread(db, visitor, run.thread_id, screened.text, placeholders.values)
        started = make_entry(run.thread_id, run.first_event, _run_started(request, screened.text))
        runs.insert_run(db, run, memory)
        insert_entries(db, [started])
        return Admitted(run, started, screened, placeholders, earlier, memory)

    def _checked_text(self, request: TurnRequest) -> str:
        ids = {"thread": request.thread_id, "run": request.run_id, "message": request.message_id}
        for name, value in ids.items():
            if not _ID.fullmatch(value):
                raise InvalidInputError(
                    "bad_id", f"The {name} id must be 1 to 128 letters, digits or _.:@~+=- signs."
                )
        longest = self._business.limits.message_length
        if len(request.text) > longest:
            raise TooLargeError(
                "message_too_long",
                f"The message is too long: {len(request.text):,} characters, where the limit is "
                f"{longest:,}.",
            )
        text = _UNPRINTABLE.sub("", request.text).strip()
        if _INVISIBLE.fullmatch(text):
            raise InvalidInputError("empty_message", "The message is empty.")
        return text


def _next_event(db: Connection, thread: threads.Thread | None) -> int:
    latest = runs.latest_run(db, thread.id) if thread else None
    if latest is None:
        return 1
    if latest.last_event is None:
        raise ConflictError(
            "run_in_progress", "A reply is still being written here. Wait for it, or stop it."
        )
    return latest.last_event + 1


def _run_started(request: TurnRequest, text: str) -> agui.RunStartedEvent:
    """It carries the shopper's message, so that the log alone gives the whole conversation."""
    thread_id, run_id = request.thread_id, request.run_id
    message = agui.UserMessage(id=request.message_id, content=text)
    return agui.RunStartedEvent(
        thread_id=thread_id,
        run_id=run_id,
        protocol_version=agui.PROTOCOL_VERSION,
        input=agui.RunAgentInput(thread_id=thread_id, run_id=run_id, messages=[message]),
    )
