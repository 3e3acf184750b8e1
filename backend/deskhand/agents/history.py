"""The remembered turns, as a model reads them."""

from collections.abc import Iterable, Iterator

from pydantic_ai.messages import (
    ModelMessage,
    ModelRequest,
    ModelResponse,
    TextPart,
    ToolCallPart,
    ToolReturnPart,
    UserPromptPart,
)

from deskhand.conversations.memory import TurnMemory


def model_history(turns: Iterable[TurnMemory], current: TurnMemory) -> list[ModelMessage]:
    """A turn that was stopped before it said anything is left out: some servers insist that
    the shopper and the assistant take turns."""
    answered = [turn for turn in turns if turn.answer.strip()]
    return [message for turn in [*answered, current] for message in _messages(turn)]


def _messages(turn: TurnMemory) -> Iterator[ModelMessage]:
    yield ModelRequest([UserPromptPart(turn.question)])
    if turn.lookups:
        yield ModelResponse([ToolCallPart(one.tool, one.arguments, one.id) for one in turn.lookups])
        yield ModelRequest([ToolReturnPart(one.tool, one.result, one.id) for one in turn.lookups])
    if turn.answer:
        yield ModelResponse([TextPart(turn.answer)])
