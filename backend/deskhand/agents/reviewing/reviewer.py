"""Has a language model review an answer."""

from collections.abc import Sequence
from typing import Annotated

import structlog
from pydantic import AfterValidator, BaseModel, Field
from pydantic_ai import Agent, PromptedOutput
from pydantic_ai.exceptions import UnexpectedModelBehavior
from pydantic_ai.usage import RunUsage

from deskhand.agents.brief import as_data
from deskhand.agents.models import ModelConnection, ModelFailure, tokens_in
from deskhand.agents.shop import Shop
from deskhand.agents.specialists import prompt
from deskhand.conversations.memory import TurnMemory
from deskhand.kit.sentences import shorten
from deskhand.quality.reviews import Spent
from deskhand.quality.scores import Review

_MOST_REMARKS = 5
_REMARK_LENGTH = 400

log = structlog.get_logger()


def _trimmed(remarks: list[str]) -> list[str]:
    return [shorten(remark, _REMARK_LENGTH) for remark in remarks if remark.strip()][:_MOST_REMARKS]


Score = Annotated[int, Field(ge=0, le=10, strict=True)]
Remarks = Annotated[list[str], AfterValidator(_trimmed)]


class Judgement(BaseModel):
    relevance: Score
    accuracy: Score
    tone: Score
    issues: Remarks
    suggestions: Remarks


class Reviewer:
    def __init__(self, connection: ModelConnection) -> None:
        self.name = connection.model.model_name
        self._agent = Agent(
            connection.model,
            name="reviewer",
            instructions=prompt("reviewer"),
            output_type=PromptedOutput(Judgement),
            retries=0,
        )

    async def review(self, turns: Sequence[TurnMemory], shop: Shop) -> tuple[Review, Spent]:
        """Of the last turn. It raises nothing: a review that fails says so, and has no scores."""
        usage = RunUsage()
        try:
            result = await self._agent.run(_material(turns, shop), usage=usage)
            review = Review(method="model", **dict(result.output))
        except Exception as error:
            review = Review(method="model", failure=_cause(error))
            log.warning("review_failed", cause=review.failure)
        return review, Spent(self.name, *tokens_in(usage))


def _material(turns: Sequence[TurnMemory], shop: Shop) -> str:
    """From memory, which holds placeholders where the shopper typed something private."""
    *earlier, turn = turns
    sources: list[object] = [{"title": a.title, "text": a.content} for a in shop.pinned]
    sources += [lookup.result for each in turns for lookup in each.lookups]
    parts = {
        "earlier": [{"question": each.question, "answer": each.answer} for each in earlier],
        "question": turn.question,
        "sources": sources,
        "answer": turn.answer,
    }
    return "\n".join(f"<{name}>{as_data(part)}</{name}>" for name, part in parts.items())


def _cause(error: Exception) -> str:
    if isinstance(error, ModelFailure):
        return str(error)
    if isinstance(error, UnexpectedModelBehavior):
        return "The reviewer's reply was not a valid review."
    return f"The review failed with {type(error).__name__}."
