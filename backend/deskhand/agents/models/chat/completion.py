"""Reads the chunks of one streamed completion."""

import json
from typing import Any

import orjson
from pydantic_ai.messages import FinishReason, ModelResponse
from pydantic_ai.usage import RequestUsage

from deskhand.agents.models.chat.sse import Event
from deskhand.agents.models.chat.tool_calls import ToolCallAssembler
from deskhand.agents.models.failure import ModelFailure, is_transient_status
from deskhand.agents.models.reply import Reply

_FINISH_REASONS: dict[str, FinishReason] = {
    **dict.fromkeys(("stop", "eos", "eos_token", "end_turn", "stop_sequence"), "stop"),
    **dict.fromkeys(("tool_calls", "tool_use", "function_call"), "tool_call"),
    "length": "length",
    "content_filter": "content_filter",
}


class Completion:
    def __init__(self, reply: Reply) -> None:
        self._reply = reply
        self._calls = ToolCallAssembler()
        self._usage: dict[str, Any] = {}
        self._finish_reason = ""
        self.is_done = False

    def read(self, events: list[Event]) -> None:
        self._reply.add_text("".join([self._read_event(event) for event in events]))

    def response(self, model_name: str, provider_name: str) -> ModelResponse:
        """All but the text, which the reply has."""
        reason = self._finish_reason
        return ModelResponse(
            parts=self._calls.parts(),
            usage=_read_usage(self._usage),
            model_name=model_name,
            provider_name=provider_name,
            provider_details={"finish_reason": reason},
            finish_reason=_FINISH_REASONS.get(reason, "error") if reason else None,
        )

    def _read_event(self, event: Event) -> str:
        self.is_done = self.is_done or event.data == b"[DONE]"
        if self.is_done:
            return ""
        chunk = _parse(event.data)
        if event.is_error or not isinstance(chunk, dict):
            raise _stream_error(chunk)
        if chunk.get("error") or chunk.get("object") == "error":
            raise _stream_error(chunk.get("error") or chunk)
        self._usage = chunk.get("usage") or self._usage
        choices = chunk.get("choices")
        return self._read_choice(choices[0]) if choices else ""

    def _read_choice(self, choice: dict[str, Any]) -> str:
        if reason := choice.get("finish_reason"):
            self._note_finish(reason.lower())
        delta = choice.get("delta") or {}
        if delta.get("refusal"):
            self._note_finish("content_filter")
        if reasoning := delta.get("reasoning_content") or delta.get("reasoning"):
            self._reply.note_hidden(len(reasoning))
        for fragment in delta.get("tool_calls") or ():
            self._reply.note_hidden(self._calls.add(fragment))
        content = delta.get("content") or ""
        return content if isinstance(content, str) else self._read_content_parts(content)

    def _read_content_parts(self, parts: list[dict[str, Any]]) -> str:
        """Mistral's reasoning models send a list of typed parts in place of a string."""
        self._reply.note_hidden(sum(part.get("type") != "text" for part in parts))
        return "".join(part["text"] for part in parts if part.get("type") == "text")

    def _note_finish(self, reason: str) -> None:
        # A closing "stop" does not undo an earlier cut.
        if _FINISH_REASONS.get(self._finish_reason or "stop") in ("stop", "tool_call"):
            self._finish_reason = reason


def _parse(data: bytes) -> Any:
    """The JSON value, or the bare text of anything else."""
    try:
        return orjson.loads(data)
    except orjson.JSONDecodeError:
        text = data.decode(errors="replace")
    try:
        return json.loads(text, strict=False)  # Slower, but it takes half a surrogate pair.
    except ValueError:
        return text


def _stream_error(error: Any) -> ModelFailure:
    code = error.get("code") if isinstance(error, dict) else None
    return ModelFailure(
        f"The model server sent an error or a broken chunk in its stream: {error}",
        transient=is_transient_status(code),
    )


def _read_usage(usage: dict[str, Any]) -> RequestUsage:
    prompt_details = usage.get("prompt_tokens_details") or {}
    return RequestUsage(
        input_tokens=int(usage.get("prompt_tokens") or 0),
        output_tokens=int(usage.get("completion_tokens") or 0),
        cache_read_tokens=int(prompt_details.get("cached_tokens") or 0),
    )
