"""The remembered turns, as a model reads them."""

from collections.abc import Iterable, Iterator, Sequence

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
    in_turns = _in_turns([*turns, current])
    return [message for turn in in_turns for message in _messages(turn)]


def _in_turns(turns: Sequence[TurnMemory]) -> list[TurnMemory]:
    """Some servers insist that the shopper and the assistant take turns. So what either side
    wrote in a row is joined, and a turn that was stopped before it said anything is left out."""
    joined: list[TurnMemory] = []
    for turn in turns:
        if not (turn.answer.strip() or turn.outcome == "for_staff" or turn is turns[-1]):
            continue
        question, answer = turn.question, _signed(turn)
        if joined and not (joined[-1].answer and question):
            last = joined.pop()
            question, answer = _both(last.question, question), _both(last.answer, answer)
            turn = turn if turn.question else last
        joined.append(turn.model_copy(update={"question": question or "…", "answer": answer}))
    return joined


def _signed(turn: TurnMemory) -> str:
    by = f"({turn.staff_name}, a person on the staff, wrote:) " if turn.staff_name else ""
    return by + turn.answer


def _both(first: str, second: str) -> str:
    return f"{first}\n\n{second}".strip()


def _messages(turn: TurnMemory) -> Iterator[ModelMessage]:
    yield ModelRequest([UserPromptPart(turn.question)])
    if turn.lookups:
        yield ModelResponse([ToolCallPart(one.tool, one.arguments, one.id) for one in turn.lookups])
        yield ModelRequest([ToolReturnPart(one.tool, one.result, one.id) for one in turn.lookups])
    if turn.answer:
        yield ModelResponse([TextPart(turn.answer)])
