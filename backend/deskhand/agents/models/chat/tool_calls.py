"""Puts tool calls together from fragments whose indexes and ids cannot be trusted."""

import json
from dataclasses import dataclass
from typing import Any

from pydantic_ai.messages import ToolCallPart

from deskhand.agents.models.failure import ModelFailure
from deskhand.agents.models.visible_text import mend_surrogates

MAX_CALLS = 32


@dataclass
class _Call:
    index: int | None
    id: str = ""
    name: str = ""
    arguments: str = ""
    extra_content: Any = None
    """Gemini's thought signature, which it wants back."""


class ToolCallAssembler:
    def __init__(self) -> None:
        self._calls: list[_Call] = []

    def add(self, raw: dict[str, Any]) -> int:
        """Returns how many characters the fragment brought."""
        fragment = _read_fragment(raw)
        if fragment == _Call(fragment.index):
            return 0
        call = self._call_for(fragment)
        size_before = len(call.name) + len(call.arguments)
        call.id = call.id or fragment.id
        call.name = fragment.name or call.name
        call.arguments += fragment.arguments
        call.extra_content = fragment.extra_content or call.extra_content
        return len(call.name) + len(call.arguments) - size_before

    def parts(self) -> list[ToolCallPart]:
        return [_to_part(call) for call in self._calls]

    def _call_for(self, fragment: _Call) -> _Call:
        at_index = [call for call in self._calls if fragment.index in (None, call.index)]
        with_id = [call for call in at_index if fragment.id and call.id == fragment.id]
        if not at_index:
            return self._begin(_Call(fragment.index))
        latest = (with_id or at_index)[-1]
        if _names_another_call(fragment, latest):
            return self._begin(_Call(latest.index))
        if fragment.arguments.lstrip().startswith("{") and _is_whole(latest.arguments):
            return self._begin(_Call(latest.index, name=latest.name))
        return latest

    def _begin(self, call: _Call) -> _Call:
        if len(self._calls) == MAX_CALLS:
            raise ModelFailure(f"The reply made over {MAX_CALLS} tool calls.")
        self._calls.append(call)
        return call


def _read_fragment(raw: dict[str, Any]) -> _Call:
    function = raw.get("function") or {}
    arguments = function.get("arguments") or ""
    return _Call(
        index=raw.get("index"),
        id=str(raw.get("id") or ""),
        name=function.get("name") or "",
        arguments=arguments if isinstance(arguments, str) else json.dumps(arguments),
        extra_content=raw.get("extra_content"),
    )


def _names_another_call(fragment: _Call, call: _Call) -> bool:
    # A new id alone is not enough: some servers make one up for every fragment.
    if not (fragment.name and call.name):
        return False
    return fragment.name != call.name or bool(fragment.id and call.id and fragment.id != call.id)


def _is_whole(arguments: str) -> bool:
    try:
        json.loads(arguments)
    except ValueError:
        return False
    return True


def _to_part(call: _Call) -> ToolCallPart:
    if not call.name:
        raise ModelFailure("The reply has a tool call with no name.")
    part = ToolCallPart(
        tool_name=mend_surrogates(call.name),
        args=mend_surrogates(call.arguments.strip() or "{}"),
        tool_call_id=mend_surrogates(call.id),
    )
    if call.extra_content:
        part.provider_details = {"extra_content": call.extra_content}
    return part
