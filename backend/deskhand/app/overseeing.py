"""Builds the reviewer, the bookkeeper and the monitors, and keeps them at work."""

import time
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, aclosing, asynccontextmanager
from functools import partial

from fastapi import APIRouter

from deskhand.api.console import alerts, insights, reviews, why
from deskhand.app.storage import Storage
from deskhand.business.environment import OPENAI_URL, Environment
from deskhand.handoff.alerts import Alerts
from deskhand.kit.database import Database
from deskhand.kit.outbox import Outbox
from deskhand.kit.repeating import repeating
from deskhand.oversight.bookkeeper import Bookkeeper
from deskhand.oversight.monitors import Monitors
from deskhand.oversight.prices import keep_price, list_price
from deskhand.turns.service import Turns

# Long enough for a batch to share its statements between many turns.
_SECONDS_BETWEEN_ROUNDS = 5
_SECONDS_BETWEEN_CHECKS = 20


@asynccontextmanager
async def overseeing(
    environment: Environment, storage: Storage, turns: Turns, outbox: Outbox
) -> AsyncIterator[list[APIRouter]]:
    """Gives their console routes."""

    async def check() -> None:
        await database.run(monitors.check, time.time())

    business, database = turns.shop.business, storage.database
    announce = Alerts(business, outbox, environment.public_origin).monitored
    monitors = Monitors(business.monitors, announce, business.limits.tokens_per_day, business.zone)
    await _keep_prices(environment, database, business.models)
    async with AsyncExitStack() as stack:
        reviewer = None
        if environment.reviewer_model:
            from deskhand.agents.models import connect_model
            from deskhand.agents.reviewing.reviewer import Reviewer

            connection = connect_model(environment, "reviewer_model")
            reviewer = Reviewer(await stack.enter_async_context(aclosing(connection)))
        bookkeeper = Bookkeeper(database, lambda: turns.shop, reviewer)
        await bookkeeper.start()
        for step, seconds in (
            (bookkeeper.catch_up, _SECONDS_BETWEEN_ROUNDS),
            (bookkeeper.review_pending, 1),
            (check, _SECONDS_BETWEEN_CHECKS),
        ):
            rounds = repeating(partial(storage.replicas.as_leader, step), seconds)
            await stack.enter_async_context(rounds)
        yield [
            insights.routes(database, bookkeeper, business),
            reviews.routes(database, bookkeeper),
            alerts.routes(database, monitors),
            why.routes(database, bookkeeper),
        ]


async def _keep_prices(environment: Environment, database: Database, own: set[str]) -> None:
    url = environment.openai_base_url or OPENAI_URL
    provider = environment.provider
    # These name a protocol, which any server may speak.
    if provider in ("openai", "openai-chat", "openai-responses"):
        provider = None
    for model in filter(None, {environment.model, environment.reviewer_model, *own}):
        await database.run(keep_price, model, list_price(model, provider, url))
