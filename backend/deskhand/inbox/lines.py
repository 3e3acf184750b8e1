"""What was said in conversations, read from their events."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Literal, NamedTuple

import orjson
from sqlalchemy import Connection, Select

from deskhand.conversations.tables import events
from deskhand.conversations.transcript import Json

Speaker = Literal["shopper", "assistant", "staff", "note", "card"]

_TELLING = events.c.type.in_(
    [
        *("RUN_STARTED", "TEXT_MESSAGE_START", "TEXT_MESSAGE_CONTENT"),
        *("ACTIVITY_SNAPSHOT", "CUSTOM"),
    ]
)


class Line(NamedTuple):
    speaker: Speaker
    text: str
    asked_at: float = 0


def read_lines(
    db: Connection, chosen: Select[str, str], values: Json | None = None
) -> dict[str, list[Line]]:
    """`chosen` selects the thread id and the body of events."""
    told: dict[str, list[Json]] = defaultdict(list)
    in_order = chosen.where(_TELLING).order_by(events.c.thread_id, events.c.id)
    for thread_id, body in db.execute(in_order, values).all():
        told[thread_id].append(orjson.loads(body))
    return {thread_id: _joined(some) for thread_id, some in told.items()}


def _joined(told: list[Json]) -> list[Line]:
    lines: list[tuple[Line, list[str]]] = []
    for event in told:
        if event["type"] == "TEXT_MESSAGE_CONTENT":
            lines[-1][1].append(event["delta"])
        else:
            lines += ((line, [line.text]) for line in _begun_by(event))
    return [line._replace(text="".join(pieces)) for line, pieces in lines]


def _begun_by(event: Json) -> Iterator[Line]:
    match event:
        case {"type": "RUN_STARTED", "input": {"messages": [{"role": "user", "content": text}]}}:
            yield Line("shopper", text, event.get("timestamp", 0) / 1000)
        case {"type": "TEXT_MESSAGE_START"}:
            yield Line("staff" if "name" in event else "assistant", "")
        case {"name": "staff_action", "value": {"text": str(text), "action": deed}}:
            if deed in ("note", "resolved", "handed_back"):
                yield Line("note", text)
        case {"activityType": "order", "content": {"id": order}}:
            yield Line("card", order)
        case {"activityType": "action", "content": {"title": title}}:
            yield Line("card", title)


def one_line(line: Line) -> str:
    """Only replies are Markdown, be they the assistant's or the staff's."""
    is_reply = line.speaker in ("assistant", "staff")
    text = line.text.replace("**", "").replace("\\", "") if is_reply else line.text
    return " ".join(text.split())
