"""Builds all that a turn needs, for a server and for a trial alike."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass
from functools import partial

from deskhand.app.agent_cards import following_cards
from deskhand.app.engines import open_engines, wait_for_qdrant
from deskhand.app.guards import input_guards
from deskhand.app.handoffs import dispatch_for
from deskhand.app.live_shop import executor_for
from deskhand.app.mailing import mailer_for, webhook_for
from deskhand.app.site import Site
from deskhand.app.storage import Storage
from deskhand.app.upkeep import Upkeep
from deskhand.business.environment import Environment
from deskhand.conversations.log import EventLog
from deskhand.guardrails.screening import InputGuards
from deskhand.kit.mail import Mailer
from deskhand.kit.outbox import Outbox
from deskhand.kit.throttle import Counter
from deskhand.quality.budget import Budget
from deskhand.turns.admission import Admission
from deskhand.turns.answering import Answering
from deskhand.turns.dispatch import Dispatch
from deskhand.turns.service import Turns


@dataclass(frozen=True)
class Pipeline:
    turns: Turns
    event_log: EventLog
    upkeep: Upkeep
    guards: InputGuards
    dispatch: Dispatch
    outbox: Outbox
    mailer: Mailer | None
    model: str | None
    """A description of the language model, if one is answering."""


@asynccontextmanager
async def open_pipeline(
    site: Site, environment: Environment, storage: Storage
) -> AsyncIterator[Pipeline]:
    database, replicas = storage.database, storage.replicas
    mailer, webhook = mailer_for(site, environment), webhook_for(site, environment)
    async with AsyncExitStack() as stack:
        budget = Budget(database, site.business.limits.tokens_per_day, site.business.zone)
        connection = None
        if environment.model:
            from deskhand.agents.models import connect_model

            connection = connect_model(environment, others=site.business.models)
            stack.push_async_callback(connection.aclose)
            await stack.enter_async_context(budget.shared())
        await wait_for_qdrant(site, environment, storage)
        engines = stack.enter_context(open_engines(site, environment, storage))
        upkeep = Upkeep(site, environment, storage, engines, connection, budget)
        guards = input_guards(site)
        event_log = EventLog(database, replicas)
        outbox = Outbox(database, mailer, webhook)
        dispatch = dispatch_for(site, environment, outbox)
        admission = Admission(site.business, guards, Counter(database), dispatch)
        stack.push_async_callback(replicas.leave)
        await replicas.join()
        # A replica must go on beating while it indexes.
        assistant, shop = await asyncio.to_thread(upkeep.start) if replicas.id else upkeep.start()
        if shop.live:
            stack.push_async_callback(shop.live.connector.aclose)
        answering = Answering(database, executor_for(site, shop), mailer, dispatch)
        turns = Turns(database, replicas, event_log, admission, answering, assistant, shop)
        stack.push_async_callback(turns.shop.team.aclose)
        await stack.enter_async_context(turns.running())
        reroute = partial(upkeep.reroute, turns)
        await stack.enter_async_context(following_cards(site, shop.team, reroute))
        del assistant, shop  # Or the first catalogue would stay in memory after a newer one came.
        model = connection.description if connection else None
        yield Pipeline(turns, event_log, upkeep, guards, dispatch, outbox, mailer, model)
