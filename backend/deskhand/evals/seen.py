"""What a turn did, by its logged events."""

from collections.abc import Iterator, Sequence
from typing import get_args

import orjson
from pydantic import Field, JsonValue

from deskhand.conversations.entries import Entry
from deskhand.conversations.transcript import Json, Transcript
from deskhand.evals.cases import ToolUse
from deskhand.guardrails.verdict import Outcome
from deskhand.kit.camel import CamelModel

# An excerpt is not the assistant's own saying, and a verdict's reason is fixed.
_NOT_SAID = ("sources", "guardrail")
_NOT_SHOWN = ("url", "image")


class Seen(CamelModel):
    question: str = Field("", exclude=True)
    """As the input guards left it."""
    answer: str = ""
    """Markdown, as `/api/chat` would give it."""
    tool_calls: list[ToolUse] = []
    specialists: list[str] = []
    verdict: Outcome = "passed"
    """The gravest that any guard gave."""
    sources: list[str] = []
    products: list[str] = []
    handoff: bool = False
    action: str = "none"
    """The status of the last action's card."""
    errors: list[str] = []
    seconds: float = 0
    cards: list[str] = Field([], exclude=True)
    """The texts on its cards."""


def seen_in(entries: Sequence[Entry]) -> Seen:
    """Of a message's run, and the runs of the approvals that followed it."""
    transcript = Transcript(entries)
    messages, events = transcript.streamed, [orjson.loads(entry.body) for entry in entries]
    notices = [card["text"] for card in transcript.activities("handoff")]
    verdicts = [card["verdict"] for card in transcript.activities("guardrail")]
    actions = [c["status"] for c in transcript.activities("action") if c["status"] != "dropped"]
    return Seen(
        question=next((m["content"] for m in transcript.messages[::-1] if m["role"] == "user"), ""),
        answer="\n\n".join([*transcript.replies, *notices]),
        tool_calls=[_use(call["function"]) for m in messages for call in m.get("toolCalls", [])],
        specialists=_specialists(events),
        verdict=max(verdicts, key=get_args(Outcome).index, default="passed"),
        sources=_ids(transcript, "sources"),
        products=_ids(transcript, "products"),
        handoff=transcript.state.get("owner", "bot") != "bot",
        action=actions[-1] if actions else "none",
        errors=list(filter(None, map(_error, events))),
        cards=[text for message in messages for text in _card_texts(message)],
    )


def _ids(transcript: Transcript, kind: str) -> list[str]:
    cards = transcript.activities(kind)
    return list(dict.fromkeys(item["id"] for card in cards for item in card["items"]))


def _use(function: Json) -> ToolUse:
    return ToolUse(tool_name=function["name"], tool_input=orjson.loads(function["arguments"]))


def _specialists(events: list[Json]) -> list[str]:
    """The one that the turn ended with, and any that worked beside the first to be chosen."""
    changes = (change for e in events if e["type"] == "STATE_DELTA" for change in e["delta"])
    routed = [change["value"] for change in changes if change["path"] == "/specialist"]
    started = [event["name"] for event in events if event["type"] == "SUBAGENT_STARTED"]
    return list(dict.fromkeys([*routed[-1:], *started[bool(routed) :]]))


def _error(event: Json) -> str | None:
    if event["type"] == "RUN_ERROR":
        return f"The run failed ({event['code']}): {event['message']}"
    # The records then answer in its place, and a pass would say nothing of the model.
    if event["type"] == "CUSTOM" and event["name"] == "model_failed":
        return f"The language model failed: {event['value']}"
    return None


def _card_texts(message: Json) -> Iterator[str]:
    if message["role"] == "activity" and message["activityType"] not in _NOT_SAID:
        # A card's own id is random, and could hold any short phrase by chance.
        yield from (text for text in _texts(message["content"]) if text != message["id"])


def _texts(content: JsonValue) -> Iterator[str]:
    if isinstance(content, dict):
        content = [value for key, value in content.items() if key not in _NOT_SHOWN]
    if isinstance(content, list):
        yield from (text for part in content for text in _texts(part))
    elif isinstance(content, str):
        yield content
