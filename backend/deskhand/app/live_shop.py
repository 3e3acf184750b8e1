"""Builds the connection to a business's live shop, and tries it."""

import asyncio
from collections.abc import Sequence
from contextlib import aclosing, closing, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from deskhand.actions.cancelling import Cancelling
from deskhand.actions.execution import Executor, Staff
from deskhand.agents.shop import Shop
from deskhand.app.files import files_in
from deskhand.app.site import Site
from deskhand.app.storage import Storage
from deskhand.business import SETTINGS_FILE
from deskhand.business.environment import Environment, revealed
from deskhand.commerce.live.connector import Access, connect
from deskhand.commerce.live.errors import ShopError
from deskhand.kit.database import Database
from deskhand.kit.database_urls import sqlite_url
from deskhand.kit.errors import SetupError
from deskhand.library.records import ORDERS
from deskhand.library.shop_source import ShopSource
from deskhand.library.sources import Fetched


def shop_source(site: Site, environment: Environment, storage: Storage) -> ShopSource | None:
    access = _access(site, environment)
    return ShopSource(access, storage.database, storage.replicas) if access else None


def executor_for(site: Site, shop: Shop) -> Executor:
    if shop.live and shop.cancels_orders:
        return Cancelling(shop.live, shop.wording, only_pretends=site.is_trial)
    return Staff()


def shop_records(site: Site, environment: Environment, database: Database | None) -> Fetched:
    """The server's copy, or else one that is read just for this. It changes nothing stored."""
    if (access := _access(site, environment)) is None:
        return Fetched()
    if database and (source := ShopSource(access, database)).is_filled:
        return source.stored()
    with (
        TemporaryDirectory(prefix="deskhand-") as folder,
        closing(Database(sqlite_url(Path(folder) / "shop.db"))) as scratch,
    ):
        source = ShopSource(access, scratch)
        with suppress(ShopError):  # The records tell of it.
            source.keeper.sync_now()
        return source.stored()


def shop_problems(site: Site, environment: Environment, known: Sequence[str]) -> list[str]:
    if (access := _access(site, environment)) is None:
        return []
    try:
        problems = asyncio.run(_tried(access, site.business.set_currency))
    except (ShopError, SetupError) as error:
        problems = [error.message]
    if files_in(site.folder, ORDERS.folder):
        problems.append(f"Its orders are looked up live, so {ORDERS.folder}/ is not used.")
    new = (
        problem
        for problem in dict.fromkeys(problems)
        if not any(problem in other for other in known)
    )
    return [f"{access.settings.url.host}: {problem}" for problem in new]


async def _tried(access: Access, set_currency: str | None) -> list[str]:
    async with aclosing(connect(access)) as connector:
        if problems := await connector.check():
            return problems
        currency = (await connector.profile()).currency
    if set_currency not in (None, currency):
        problems.append(f"Its prices are in {currency}, but {SETTINGS_FILE} says {set_currency}.")
    return problems


def _access(site: Site, environment: Environment) -> Access | None:
    if site.business.shop is None:
        return None
    return Access(
        site.business.shop,
        site.business.zone,
        key=revealed(environment.shop_key),
        secret=revealed(environment.shop_secret),
        token=revealed(environment.shop_token),
        webhook_secret=revealed(environment.shop_webhook_secret),
    )
