"""What a finished reply must be before an agent may act on it."""

import secrets
from collections.abc import Iterator, Sequence
from dataclasses import replace

from pydantic_ai.messages import (
    ModelMessage,
    ModelResponse,
    ModelResponsePart,
    TextPart,
    ToolCallPart,
)

from deskhand.agents.models.failure import ModelFailure


def require_proper_ending(response: ModelResponse) -> None:
    if response.finish_reason is None or response.state != "complete":
        raise ModelFailure("The reply ended with no finish reason.", transient=True)
    if response.finish_reason not in ("stop", "tool_call"):
        reason = (response.provider_details or {}).get("finish_reason", response.finish_reason)
        raise ModelFailure(f"The reply was cut off, with the finish reason {reason!r}.")


def accept(response: ModelResponse, text: str, history: Sequence[ModelMessage]) -> ModelResponse:
    """The response with `text`, which its listener saw, and an id of its own for each call."""
    if not text and not response.tool_calls:
        raise ModelFailure("The reply was empty. The prompt may not fit the model's context.")
    parts = _with_unique_call_ids(_with_text(response.parts, text), _call_ids(history))
    return replace(response, parts=list(parts))


def _with_text(parts: Sequence[ModelResponsePart], text: str) -> Sequence[ModelResponsePart]:
    if text == "".join(part.content for part in parts if isinstance(part, TextPart)):
        return parts  # Untouched, because a provider may have signed them.
    reasoning = [part for part in parts if not isinstance(part, TextPart | ToolCallPart)]
    calls = [part for part in parts if isinstance(part, ToolCallPart)]
    return [*reasoning, *([TextPart(text)] if text else []), *calls]


def _call_ids(history: Sequence[ModelMessage]) -> set[str]:
    responses = (message for message in history if isinstance(message, ModelResponse))
    return {call.tool_call_id for response in responses for call in response.tool_calls}


def _with_unique_call_ids(
    parts: Sequence[ModelResponsePart], taken: set[str]
) -> Iterator[ModelResponsePart]:
    for part in parts:
        if isinstance(part, ToolCallPart):
            if not part.tool_call_id or part.tool_call_id in taken:
                # Nine letters and digits, the only form that Mistral's models take.
                part = replace(part, tool_call_id=secrets.token_hex(5)[:9])
            taken.add(part.tool_call_id)
        yield part
