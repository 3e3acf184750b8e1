"""Folds an agent's messages, tasks and updates into one reply."""

import hashlib
import json
from collections.abc import Iterable

from a2a.helpers import get_data_parts, get_text_parts
from a2a.types import a2a_pb2 as a2a
from pydantic import JsonValue

from deskhand.agents.team.remote import RemoteReply, RemoteState
from deskhand.agents.team.toolsets import ToolDownError
from deskhand.conversations.memory import RemotePlace
from deskhand.remote.a2a.conventions import passing_in, request_in

_UNDER_WAY = (a2a.TASK_STATE_UNSPECIFIED, a2a.TASK_STATE_SUBMITTED, a2a.TASK_STATE_WORKING)
_STATES: dict[int, RemoteState] = {
    a2a.TASK_STATE_COMPLETED: "done",
    a2a.TASK_STATE_INPUT_REQUIRED: "waiting",
    a2a.TASK_STATE_REJECTED: "refused",
}
_LONGEST_TEXT, _LONGEST_DATA, _LONGEST_ID, _MOST_ARTIFACTS = 8000, 50_000, 500, 100


class Progress:
    def __init__(self, place: RemotePlace) -> None:
        self.place = place
        self.has_begun = False
        self._earlier = place
        self._status = a2a.TaskStatus()
        self._artifacts: dict[str, list[a2a.Part]] = {}

    @property
    def is_under_way(self) -> bool:
        """A continued task is first shown as it stood, with the question just answered."""
        asked = self._earlier.question
        is_stale = bool(asked) and self._status.message.message_id == asked
        return self._status.state in _UNDER_WAY or is_stale

    def apply(self, event: a2a.StreamResponse) -> None:
        self.has_begun = True
        match event.WhichOneof("payload"):
            case "message":
                self._move_to(event.message.context_id, "")
                self._status = a2a.TaskStatus(state=a2a.TASK_STATE_COMPLETED, message=event.message)
            case "task":
                self._move_to(event.task.context_id, event.task.id)
                self._status = event.task.status
                self._artifacts = {a.artifact_id: list(a.parts) for a in event.task.artifacts}
            case "status_update":
                self._move_to(event.status_update.context_id, event.status_update.task_id)
                self._status = event.status_update.status
            case "artifact_update":
                update, key = event.artifact_update, event.artifact_update.artifact.artifact_id
                if not update.append:
                    self._artifacts[key] = []
                self._artifacts.setdefault(key, []).extend(update.artifact.parts)
        if len(self._artifacts) > _MOST_ARTIFACTS:
            raise ToolDownError(f"its task has over {_MOST_ARTIFACTS} artifacts")

    def reply(self) -> RemoteReply:
        if (state := _STATES.get(self._status.state)) is None:
            raise ToolDownError(f"its task is in {a2a.TaskState.Name(self._status.state)}")
        artifacts = {_digest(key, parts): parts for key, parts in self._artifacts.items()}
        fresh = [parts for digest, parts in artifacts.items() if digest not in self._earlier.read]
        groups = [*fresh, list(self._status.message.parts)]
        text, data = _text_of(groups), _data_of(groups)
        if state != "waiting":
            return RemoteReply(
                state, text, data, self.place.without_task(), passing=passing_in(data)
            )
        told = {"question": self._status.message.message_id, "read": list(artifacts)}
        return RemoteReply(state, text, data, self.place.model_copy(update=told), request_in(data))

    def _move_to(self, context_id: str, task_id: str) -> None:
        if max(len(context_id), len(task_id)) > _LONGEST_ID:
            raise ToolDownError(f"it sent an id of over {_LONGEST_ID} characters")
        self.place = RemotePlace(context=context_id or self.place.context, task=task_id)


def _text_of(groups: Iterable[list[a2a.Part]]) -> str:
    """An artifact's parts are the chunks of one text. A status often repeats it."""
    texts = ("".join(get_text_parts(parts)).strip() for parts in groups)
    text = "\n\n".join(dict.fromkeys(filter(None, texts)))
    if len(text) > _LONGEST_TEXT:
        raise ToolDownError(f"its reply has over {_LONGEST_TEXT} characters")
    return text


def _data_of(groups: Iterable[list[a2a.Part]]) -> list[JsonValue]:
    data = [_whole(item) for parts in groups for item in get_data_parts(parts)]
    if len(json.dumps(data, ensure_ascii=False)) > _LONGEST_DATA:
        raise ToolDownError(f"its data has over {_LONGEST_DATA} characters")
    return data


def _digest(artifact_id: str, parts: list[a2a.Part]) -> str:
    """Of what it says, since text that streamed in chunks may come back as one part."""
    said = [artifact_id, "".join(get_text_parts(parts)), get_data_parts(parts)]
    return hashlib.sha256(json.dumps(said, sort_keys=True).encode()).hexdigest()[:16]


def _whole(value: JsonValue) -> JsonValue:
    """A2A carries 7 as 7.0, which would not bear out "7 days". Its keys come in no fixed order."""
    if isinstance(value, dict):
        return {name: _whole(value[name]) for name in sorted(value)}
    if isinstance(value, list):
        return list(map(_whole, value))
    return int(value) if isinstance(value, float) and value.is_integer() else value
