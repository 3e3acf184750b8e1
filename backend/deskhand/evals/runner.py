"""Runs cases, one at a time, so that none slows or disturbs another."""

import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from deskhand.evals.cases import Case
from deskhand.evals.chat import Chat, Stage
from deskhand.evals.checks import checks_of, scores_of
from deskhand.evals.report import Attempt, CaseResult, TurnResult
from deskhand.kit.clock import as_if_on

if TYPE_CHECKING:
    from deskhand.evals.judge import Judge


@dataclass(frozen=True)
class Runner:
    fresh_stage: Callable[[Case], Awaitable[Stage]]
    judge: "Judge | None"

    async def run(self, case: Case) -> CaseResult:
        """It passes only if every repeat does."""
        began = time.perf_counter()
        attempts = [await self._attempt(case) for _ in range(case.repeats)]
        failed = [attempt for attempt in attempts if attempt.failures()]
        return CaseResult(
            **dict((failed or attempts)[0]),
            file=case.file,
            name=case.name,
            passed=not failed,
            repeats=case.repeats,
            passes=case.repeats - len(failed),
            seconds=time.perf_counter() - began,
        )

    async def _attempt(self, case: Case) -> Attempt:
        chat = Chat(await self.fresh_stage(case), case.signed_in)
        results: list[TurnResult] = []
        for turn in case.turns:
            with as_if_on(case.today):
                seen = await chat.play(turn)
            calls = turn.expected_tool_use and chat.revealed(turn.expected_tool_use)
            checks = [*checks_of(case, turn.model_copy(update={"expected_tool_use": calls}), seen)]
            if self.judge and turn.expect.judge:
                so_far = [*(result.seen for result in results), seen]
                checks += [await self.judge.check(each, so_far) for each in turn.expect.judge]
            results.append(TurnResult(query=turn.query, seen=seen, checks=checks))
        return Attempt(scores=scores_of(case.criteria, results), turns=results)
