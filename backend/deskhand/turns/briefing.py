"""What staff are told with a request. It is made from the records, with no model."""

from collections.abc import Iterator, Sequence

import orjson
from sqlalchemy import Connection, select

from deskhand.agents.routing.router import Route
from deskhand.agents.specialists import GENERAL
from deskhand.conversations.entries import latest_of_types
from deskhand.conversations.memory import TurnMemory
from deskhand.conversations.runs import recall
from deskhand.handoff.records import Handoff, Reason
from deskhand.kit.sentences import shorten
from deskhand.quality.facts import turn_facts

_TURNS, _QUOTES, _QUOTE_LENGTH, _MOST_ERRORS = 10, 3, 140, 5
_WHY: dict[Reason, str] = {
    "asked": "Asked for a person.",
    "angry": "Seems angry.",
    "unsure": "The assistant could not tell what they need, even after asking.",
    "failed": "The assistant failed to help several times in a row.",
    "staff": "Staff stepped in.",
}


def brief(
    db: Connection,
    thread_id: str,
    reason: Reason,
    current: TurnMemory | None = None,
    route: Route | None = None,
) -> Handoff:
    """`current` and `route` are those of a turn that has not ended yet."""
    turns = recall(db, thread_id, _TURNS)
    turns = [*turns[:-1], current] if current else turns
    if route is None or route.specialist == GENERAL.name:
        route = _last_subject(db, thread_id) or route
    return Handoff(
        thread_id,
        reason,
        summary=" ".join([_WHY[reason], *_story([t for t in turns if t.is_written_by_shopper])]),
        intent=route.intent if route else None,
        confidence=route.confidence if route else None,
        attempts=turns[-1].focus.misses if turns else 0,
        errors=list(dict.fromkeys(_errors(db, thread_id)))[:_MOST_ERRORS],
    )


def _story(turns: Sequence[TurnMemory]) -> Iterator[str]:
    missed = [turn for turn in turns if turn.outcome == "unanswered"][-_QUOTES:]
    if rest := [turn for turn in turns if turn not in missed][-_QUOTES:]:
        yield f"They wrote: {_quoted(rest)}."
    if missed:
        yield f"No answer was found to: {_quoted(missed)}."
    given = (lookup.arguments.get("order_id") for turn in turns for lookup in turn.lookups)
    latest_first = dict.fromkeys(reversed([str(number) for number in given if number]))
    if orders := list(latest_first)[:_QUOTES]:
        yield f"Orders mentioned: {', '.join(reversed(orders))}."


def _quoted(turns: Sequence[TurnMemory]) -> str:
    return ", ".join(dict.fromkeys(f"“{shorten(t.question, _QUOTE_LENGTH)}”" for t in turns))


def _last_subject(db: Connection, thread_id: str) -> Route | None:
    """What the chat was about says more than that a person is wanted."""
    facts = turn_facts.c
    routes = select(facts.specialist, facts.intent, facts.confidence)
    routes = routes.where(facts.thread_id == thread_id, facts.specialist != GENERAL.name)
    row = db.execute(routes.order_by(facts.started_at.desc()).limit(1)).first()
    return Route(*row) if row else None


def _errors(db: Connection, thread_id: str) -> Iterator[str]:
    for entry in latest_of_types(db, thread_id, ("RUN_ERROR", "CUSTOM"), most=50):
        match orjson.loads(entry.body):
            case {"type": "RUN_ERROR", "code": code}:
                yield code
            case {"name": "model_failed", "value": cause}:
                yield f"model_failed: {cause}"
