"""Runs evaluation cases on a throw-away copy of a business."""

import sys
import time
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import AsyncExitStack, aclosing, asynccontextmanager
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

from structlog.contextvars import bound_contextvars

from deskhand.app.companions import accompanied, clear_companions
from deskhand.app.pipeline import Pipeline, open_pipeline
from deskhand.app.site import Site
from deskhand.app.trial_data import forget_conversations, trial_storage
from deskhand.business.environment import Environment
from deskhand.business.settings import Business
from deskhand.commerce.order_book import FailedTries
from deskhand.evals.cases import Case
from deskhand.evals.chat import Stage
from deskhand.evals.made_up_orders import MadeUpOrders
from deskhand.evals.report import CaseResult, Report, pass_k
from deskhand.evals.runner import Runner
from deskhand.kit.database import Database
from deskhand.kit.errors import SetupError

if TYPE_CHECKING:
    from deskhand.evals.judge import Judge

OnResult = Callable[[CaseResult], object]


@dataclass(frozen=True)
class _Trial:
    site: Site
    pipeline: Pipeline
    database: Database

    async def fresh_stage(self, case: Case) -> Stage:
        await self.database.run(forget_conversations)
        clear_companions(self.site)
        assistant, shop = self.pipeline.upkeep.current()
        orders = (
            MadeUpOrders(case.orders) if case.orders else shop.orders.counting_in(FailedTries())
        )
        self.pipeline.turns.answer_with(assistant, replace(shop, orders=orders))
        return Stage(self.pipeline.turns, self.pipeline.event_log, self.database)


async def evaluate(
    site: Site, environment: Environment, cases: Sequence[Case], on_result: OnResult | None = None
) -> Report:
    """It blocks its event loop while it loads. A server uses `evaluate_apart`."""
    if not cases:
        raise SetupError("There are no cases to run.")
    started_at, began, results = datetime.now(UTC), time.perf_counter(), []
    async with _judge_for(cases, environment) as judge, _open_trial(site, environment) as trial:
        runner = Runner(trial.fresh_stage, judge)
        for case in cases:
            results.append(await runner.run(case))
            if on_result:
                on_result(results[-1])
    passed = sum(result.passed for result in results)
    return Report(
        business=site.business.name,
        model=trial.pipeline.model,
        started_at=started_at,
        seconds=time.perf_counter() - began,
        passed=passed,
        failed=len(results) - passed,
        pass_k=pass_k(results),
        cases=results,
    )


@asynccontextmanager
async def _open_trial(site: Site, environment: Environment) -> AsyncIterator[_Trial]:
    async with AsyncExitStack() as stack:
        stack.enter_context(bound_contextvars(trial=True))
        scratch = Path(stack.enter_context(TemporaryDirectory(prefix="deskhand-")))
        storage = stack.enter_context(trial_storage(site, environment, scratch))
        stand_in = replace(site, data=scratch, business=_unlimited(site.business), is_trial=True)
        stand_in = stack.enter_context(accompanied(stand_in))
        pipeline = await stack.enter_async_context(open_pipeline(stand_in, environment, storage))
        yield _Trial(stand_in, pipeline, storage.database)


def _unlimited(business: Business) -> Business:
    lifted = dict.fromkeys(("messages_per_minute", "tokens_per_day"), sys.maxsize)
    limits = business.limits.model_copy(update=lifted)
    return business.model_copy(update={"limits": limits})


@asynccontextmanager
async def _judge_for(
    cases: Sequence[Case], environment: Environment
) -> "AsyncIterator[Judge | None]":
    judged = next((case for case in cases for turn in case.turns if turn.expect.judge), None)
    if judged is None:
        yield None
        return
    if not (environment.reviewer_model or environment.model):
        raise SetupError(
            f'The case "{judged.name}" needs a judge. Set DESKHAND_REVIEWER_MODEL to a language '
            "model, or leave those checks out with --no-judge."
        )
    from deskhand.agents.models import connect_model
    from deskhand.evals.judge import Judge

    connection = connect_model(
        environment, "reviewer_model" if environment.reviewer_model else "model"
    )
    async with aclosing(connection):
        yield Judge(connection)
