"""Writes a conversation in the plainest form, which the strictest servers also take."""

import json
from collections.abc import Iterator, Sequence
from typing import Any

from pydantic_ai.messages import (
    ModelMessage,
    ModelRequestPart,
    ModelResponse,
    SystemPromptPart,
    ToolCallPart,
    ToolReturnPart,
    UserPromptPart,
)
from pydantic_ai.models import ModelRequestParameters
from pydantic_ai.settings import ModelSettings
from pydantic_ai.tools import ToolDefinition

Json = dict[str, Any]

# Gemini refuses an unsigned call, such as a look-up made ahead of it, unless it is marked so.
_NOT_SIGNED = {"google": {"thought_signature": "skip_thought_signature_validator"}}


def request_body(
    model_name: str,
    messages: Sequence[ModelMessage],
    settings: ModelSettings,
    parameters: ModelRequestParameters,
) -> bytes:
    body: Json = {
        "model": model_name,
        "messages": _conversation(messages, parameters, "gemini" in model_name.lower()),
        "stream": True,
        "stream_options": {"include_usage": True},
    }
    if tools := parameters.declared_tool_defs.values():
        body["tools"] = [_tool(tool) for tool in tools]
    if isinstance(extra := settings.get("extra_body"), dict):
        body |= extra
    return json.dumps(body, ensure_ascii=False).encode(errors="replace")


def _conversation(
    messages: Sequence[ModelMessage], parameters: ModelRequestParameters, needs_signature: bool
) -> list[Json]:
    turns = list(_turns(messages, needs_signature))
    system = [turn["content"] for turn in turns if turn["role"] == "system"]
    system += [part.content for part in parameters.instruction_parts or ()]
    opening = [{"role": "system", "content": "\n\n".join(system)}] if system else []
    return opening + [turn for turn in turns if turn["role"] != "system"]


def _turns(messages: Sequence[ModelMessage], needs_signature: bool) -> Iterator[Json]:
    for message in messages:
        if not isinstance(message, ModelResponse):
            yield from map(_request_turn, message.parts)
        elif message.text or message.tool_calls:
            yield _assistant_turn(message, needs_signature)


def _request_turn(part: ModelRequestPart) -> Json:
    match part:
        case SystemPromptPart():
            return {"role": "system", "content": part.content}
        case UserPromptPart(content=str(text)):
            return {"role": "user", "content": text}
        case UserPromptPart(content=texts) if all(isinstance(text, str) for text in texts):
            return {"role": "user", "content": "\n\n".join(map(str, texts))}
        case ToolReturnPart():
            result = part.model_response_str()
            return {"role": "tool", "tool_call_id": part.tool_call_id, "content": result}
    raise TypeError(f"Only text can be sent to the model, and this {part.part_kind} part is not.")


def _assistant_turn(response: ModelResponse, needs_signature: bool) -> Json:
    turn: Json = {"role": "assistant", "content": response.text or ""}  # Ollama refuses null.
    if calls := [_call(call) for call in response.tool_calls]:
        if needs_signature:
            calls[0].setdefault("extra_content", _NOT_SIGNED)
        turn["tool_calls"] = calls
    return turn


def _call(call: ToolCallPart) -> Json:
    function = {"name": call.tool_name, "arguments": call.args_as_json_str()}
    written: Json = {"id": call.tool_call_id, "type": "function", "function": function}
    if signature := (call.provider_details or {}).get("extra_content"):
        written["extra_content"] = signature
    return written


def _tool(tool: ToolDefinition) -> Json:
    function = {
        "name": tool.name,
        "description": tool.description or "",
        "parameters": tool.parameters_json_schema,
    }
    return {"type": "function", "function": function}
