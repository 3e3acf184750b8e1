"""Why an answer was given: all that is on record of one run."""

from collections.abc import Iterator, Mapping
from datetime import datetime
from typing import Any

import orjson
from pydantic import JsonValue
from sqlalchemy import Connection, Row, Table, select

from deskhand.agents.cards import Source
from deskhand.conversations.entries import Entry
from deskhand.conversations.memory import TurnMemory
from deskhand.conversations.tables import events, runs
from deskhand.conversations.transcript import Json, Transcript
from deskhand.guardrails.verdict import Verdict
from deskhand.kit.camel import CamelModel
from deskhand.kit.errors import NotFoundError
from deskhand.quality.facts import turn_facts
from deskhand.quality.ratings import ratings
from deskhand.quality.review_queue import Reviewed, find_review
from deskhand.quality.reviews import TurnKey


class Facts(CamelModel):
    started_at: datetime
    outcome: str
    specialist: str | None
    intent: str | None
    confidence: float | None
    model: str | None
    input_tokens: int
    output_tokens: int
    first_word_ms: int | None
    total_ms: int


class Step(CamelModel):
    name: str
    ms: int


class Call(CamelModel):
    id: str
    tool: str
    arguments: JsonValue
    summary: str | None
    """What the shopper was shown of the result."""
    result: JsonValue
    """What a model is given."""
    ms: int | None


class Rating(CamelModel):
    is_helpful: bool
    comment: str


class Explanation(CamelModel):
    question: str
    answer: str
    is_live: bool
    facts: Facts | None
    """None while it is live, and for a run that answered no message, such as an approval."""
    error: str | None
    model_failures: list[str]
    sources: list[Source]
    calls: list[Call]
    verdicts: list[Verdict]
    steps: list[Step]
    rating: Rating | None
    review: Reviewed | None


def explain(db: Connection, key: TurnKey) -> Explanation:
    run = _row(db, runs, key, "id")
    if run is None:
        raise NotFoundError("run_not_found", "This conversation has no run with that id.")
    entries = _entries(db, run)
    transcript = Transcript(entries)
    facts, rating = _row(db, turn_facts, key), _row(db, ratings, key)
    timings: dict[str, int] = facts.timings if facts else {}
    told, own = [orjson.loads(entry.body) for entry in entries], transcript.streamed
    calls = list(_calls(own, run.memory, timings))
    steps = [event["stepName"] for event in told if event["type"] == "STEP_FINISHED"]
    return Explanation(
        question=_said(told[0].get("input", {}).get("messages", []), "user"),
        answer=_said(own, "assistant"),
        is_live=run.last_event is None,
        facts=Facts.model_validate(facts._asdict()) if facts else None,
        error=told[-1].get("code") if told[-1]["type"] == "RUN_ERROR" else None,
        model_failures=[event["value"] for event in told if event.get("name") == "model_failed"],
        sources=[item for card in transcript.activities("sources") for item in card["items"]],
        calls=calls,
        verdicts=[Verdict(**verdict) for verdict in transcript.activities("guardrail")],
        steps=[Step(name=name, ms=timings[name]) for name in steps if name in timings],
        rating=Rating.model_validate(rating._asdict()) if rating else None,
        review=find_review(db, key),
    )


def _row(db: Connection, table: Table, key: TurnKey, run: str = "run_id") -> Row[Any] | None:
    own = select(table).where(table.c.thread_id == key.thread_id, table.c[run] == key.run_id)
    return db.execute(own).first()


def _entries(db: Connection, run: Row[Any]) -> list[Entry]:
    own = select(events).where(events.c.thread_id == run.thread_id, events.c.id >= run.first_event)
    if run.last_event is not None:
        own = own.where(events.c.id <= run.last_event)
    return [Entry(*row) for row in db.execute(own.order_by(events.c.id))]


def _said(messages: list[Json], role: str) -> str:
    return "\n\n".join(m["content"] for m in messages if m["role"] == role and m.get("content"))


def _calls(messages: list[Json], memory: str | None, timings: Mapping[str, int]) -> Iterator[Call]:
    """Memory has the arguments whole, where the gate kept some from the shopper."""
    made = {x.id: x for x in TurnMemory.model_validate_json(memory).lookups} if memory else {}
    summaries = {m["toolCallId"]: m["content"] for m in messages if m["role"] == "tool"}
    for call in (call for message in messages for call in message.get("toolCalls", ())):
        key, function = call["id"], call["function"]
        lookup = made.get(key)
        yield Call(
            id=key,
            tool=function["name"],
            arguments=lookup.arguments if lookup else orjson.loads(function["arguments"] or "{}"),
            summary=summaries.get(key),
            result=lookup.result if lookup else None,
            ms=timings.get(key),
        )
