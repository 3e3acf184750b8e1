"""Builds a running Deskhand for one business."""

import secrets
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass

from starlette.types import ASGIApp

from deskhand.agents.assistant import Assistant
from deskhand.agents.model_engine import ModelEngine
from deskhand.agents.models import connect_model
from deskhand.agents.reading.reader import Reader
from deskhand.agents.shop import Shop
from deskhand.api.application import create_application
from deskhand.api.services import Services
from deskhand.app.routing import business_router
from deskhand.app.shop import open_shop
from deskhand.app.site import Site
from deskhand.app.storage import open_storage
from deskhand.business.environment import Environment
from deskhand.conversations.log import EventLog
from deskhand.guardrails.screening import InputGuards
from deskhand.identity.customers import IdentityTokens
from deskhand.kit.constants import first_value
from deskhand.kit.database import Database
from deskhand.turns.admission import Admission
from deskhand.turns.service import Turns


@dataclass(frozen=True)
class Deskhand:
    application: ASGIApp
    turns: Turns
    shop: Shop
    model: str | None
    """A description of the language model, if one is answering."""


@asynccontextmanager
async def assemble(site: Site, environment: Environment) -> AsyncIterator[Deskhand]:
    business = site.business
    async with AsyncExitStack() as stack:
        connection = connect_model(environment) if environment.model else None
        if connection:
            stack.push_async_callback(connection.aclose)
        database = stack.enter_context(open_storage(site, environment))
        identity = IdentityTokens(_identity_secret(site, environment, database))
        shop = stack.enter_context(open_shop(site, database))
        reader = Reader(shop, business_router(site.folder))
        assistant = Assistant(reader, ModelEngine(connection, business) if connection else None)
        admission = Admission(business, InputGuards(shop.wording, business.language))
        event_log = EventLog(database)
        turns = Turns(database, event_log, admission, assistant, shop)
        await turns.recover()
        stack.push_async_callback(turns.shut_down)
        services = Services(
            business=business,
            greeting=business.greeting or shop.wording.say("chat.greeting"),
            has_model=connection is not None,
            database=database,
            event_log=event_log,
            turns=turns,
            identity=identity,
            articles=shop.help.articles,
            demo_customers={c.id: c for c in site.demo.customers} if site.demo else {},
            media_folder=site.folder / "media",
        )
        model = connection.description if connection else None
        yield Deskhand(create_application(services), turns, shop, model)


def _identity_secret(site: Site, environment: Environment, database: Database) -> str | None:
    if site.demo:
        # Its own, so that a token from the demo's sign-in is worthless anywhere else.
        return database.run_now(first_value, "demo_secret", secrets.token_hex(32))
    secret = environment.identity_secret
    return secret.get_secret_value() if secret else None
