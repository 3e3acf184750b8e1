"""The messages that a thread's events add up to, as an AG-UI client would hold them."""

from collections.abc import Iterable
from typing import Any

import orjson
from sqlalchemy import Connection

from deskhand.conversations.entries import Entry, entries_of_types, latest_of_types

Json = dict[str, Any]

_RESTATING = ["MESSAGES_SNAPSHOT"]
_SPEAKING = [
    *("RUN_STARTED", "TEXT_MESSAGE_START", "TEXT_MESSAGE_CONTENT"),
    *("TOOL_CALL_START", "TOOL_CALL_ARGS", "TOOL_CALL_RESULT"),
]


class Transcript:
    def __init__(self, entries: Iterable[Entry] = ()) -> None:
        self._messages: dict[str, Json] = {}
        self._streamed: set[str] = set()
        self.state: Json = {}
        self.extend(entries)

    @property
    def messages(self) -> list[Json]:
        return list(self._messages.values())

    @property
    def streamed(self) -> list[Json]:
        """Those that these events made, without the earlier ones that a snapshot restated."""
        return [message for key, message in self._messages.items() if key in self._streamed]

    @property
    def replies(self) -> list[str]:
        """The texts of the assistant and of staff that these events made."""
        return [m["content"] for m in self.streamed if m["role"] == "assistant" and "content" in m]

    def activities(self, kind: str) -> list[Json]:
        """The content of each."""
        return [m["content"] for m in self._messages.values() if m.get("activityType") == kind]

    def extend(self, entries: Iterable[Entry]) -> None:
        for entry in entries:
            event = orjson.loads(entry.body)
            self._apply(event)
            self._track(event)

    def _apply(self, event: Json) -> None:
        match event["type"]:
            case "RUN_STARTED":
                for message in event["input"]["messages"]:
                    self._messages.setdefault(message["id"], message)
            case "TEXT_MESSAGE_START":
                self._add(event, event["messageId"], role=event["role"], content="")
            case "TEXT_MESSAGE_CONTENT":
                self._messages[event["messageId"]]["content"] += event["delta"]
            case "TOOL_CALL_START":
                function = {"name": event["toolCallName"], "arguments": ""}
                call = {"id": event["toolCallId"], "type": "function", "function": function}
                self._add(event, event["toolCallId"], role="assistant", toolCalls=[call])
            case "TOOL_CALL_ARGS":
                call = self._messages[event["toolCallId"]]["toolCalls"][0]
                call["function"]["arguments"] += event["delta"]
            case "TOOL_CALL_RESULT":
                result = {"toolCallId": event["toolCallId"], "content": event["content"]}
                self._add(event, event["messageId"], role="tool", **result)
            case "ACTIVITY_SNAPSHOT":
                activity = {"activityType": event["activityType"], "content": event["content"]}
                self._add(event, event["messageId"], role="activity", **activity)
            case "MESSAGES_SNAPSHOT":
                self._restate(event["messages"])

    def _track(self, event: Json) -> None:
        if event["type"] == "STATE_SNAPSHOT":
            self.state = event["snapshot"]
        elif event["type"] == "STATE_DELTA":
            self.state |= {change["path"][1:]: change["value"] for change in event["delta"]}

    def _add(self, event: Json, message_id: str, **fields: object) -> None:
        self._streamed.add(message_id)
        author: Json = {key: event[key] for key in ("subagentRunId", "name") if key in event}
        self._messages[message_id] = {"id": message_id, **fields, **author}

    def _restate(self, messages: list[Json]) -> None:
        restated = {message["id"]: message for message in messages}
        self._messages = {
            key: message
            for key, message in self._messages.items()
            if key in restated or message["role"] == "activity"
        } | restated


def messages_to_restate(db: Connection, thread_id: str) -> list[Json]:
    """All but the activities. The latest snapshot stands for whatever came before it."""
    snapshot = latest_of_types(db, thread_id, _RESTATING, most=1)
    since = entries_of_types(db, thread_id, _SPEAKING, after=snapshot[0].id if snapshot else 0)
    return Transcript([*snapshot, *since]).messages
