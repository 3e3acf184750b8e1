"""Counts a turn's model calls and tokens over all of its specialists, and stops it at a limit."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from pydantic_ai.messages import ModelResponse

from deskhand.agents.models import ModelFailure, tokens_in
from deskhand.agents.reporter import Reporter
from deskhand.agents.tools.tool import Spent
from deskhand.business.settings import Limits
from deskhand.quality.budget import Budget

# Some servers report none, and none does for a reply that is stopped or blocked half way.
ASSUMED_TOKENS = 4000


@dataclass(frozen=True)
class Meter:
    limits: Limits
    budget: Budget
    spent: Spent
    reporter: Reporter

    async def count(self, model: str, ask: Callable[[], Awaitable[ModelResponse]]) -> ModelResponse:
        self._admit()
        reported, assumed = (0, 0), ASSUMED_TOKENS
        try:
            response = await ask()
            reported = tokens_in(response.usage)
            return response
        except (ModelFailure, TimeoutError):
            assumed = 0  # An outage must not use up the day's budget.
            raise
        finally:
            self._spend(sum(reported) or assumed)
            self.reporter.used_tokens(model, *reported)

    def _admit(self) -> None:
        calls, tokens = self.limits.model_calls_per_turn, self.limits.tokens_per_turn
        if self.spent.calls >= calls:
            raise ModelFailure(f"The turn reached limits.model_calls_per_turn, {calls:,}.")
        if self.spent.tokens >= tokens:
            raise ModelFailure(f"The turn reached limits.tokens_per_turn, {tokens:,}.")
        self.spent.calls += 1

    def _spend(self, tokens: int) -> None:
        self.spent.tokens += tokens
        self.budget.spend(tokens)
