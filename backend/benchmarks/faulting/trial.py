"""Plays one fault under load, and checks what is left."""

import asyncio
import time
from collections import Counter
from contextlib import AsyncExitStack, aclosing
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import aiohttp

from benchmarks.faulting.crowd import Crowd
from benchmarks.faulting.fleet import Fleet
from benchmarks.faulting.invariants import breaches, read_logs
from benchmarks.faulting.outside import Model, serve_courts
from benchmarks.faulting.scenarios import Scenario, Stage, until
from benchmarks.faulting.shopper import Network
from benchmarks.paced.shop import questions
from deskhand.kit.database_urls import parse_database_url, sqlite_url
from deskhand.kit.snapshots import snapshot_of
from tests.support import json_server, postgres, qdrant
from tests.support.model_server import serve_model

# The tests' support has no type annotations.
_json_server: Any = json_server
_postgres: Any = postgres
_qdrant: Any = qdrant

_AT_ONCE = 24
_TOKEN_SECONDS, _CALL_SECONDS = 1 / 50, 0.5
_DROP_CHANCE = 0.02
_SECONDS_TO_RECOVER, _SECONDS_IN_ALL = 90, 1800
_HEALTHY = ["answered", "answered", "settled"]
_USUAL = {*_HEALTHY, "offered", "dropped", "no connection"}


@dataclass(frozen=True)
class Result:
    conversations: int
    events: int
    seen: Counter[str]
    breaches: list[str]


async def try_out(scenario: Scenario, scratch: Path, disk: Path) -> Result:
    async with asyncio.timeout(_SECONDS_IN_ALL), AsyncExitStack() as stack:
        stage = await _set_up(stack, scenario, scratch, disk)
        await _play(scenario, stage)
        seen = stage.crowd.network.seen.copy()
        found = [f"The fault left no {sign}" for sign in scenario.signs if not seen[sign]]
        found += [f"Shoppers also met {odd}" for odd in seen.keys() - _USUAL - {*scenario.signs}]
        for name in stage.fleet.urls:
            found += [] if await _recovers(stage, name) else [f"Server {name} did not recover"]
        url = stage.fleet.variables.get("DESKHAND_DATABASE_URL")
        file = stage.fleet.data / "a" / "deskhand.db"
        with snapshot_of(parse_database_url(url) if url else sqlite_url(file)) as db:
            logs = read_logs(db)
        found += breaches(stage.crowd.witnesses, logs, stage.fleet.courts.booked)
        return Result(len(stage.crowd.witnesses), sum(map(len, logs.values())), seen, found)


async def _set_up(stack: AsyncExitStack, scenario: Scenario, scratch: Path, disk: Path) -> Stage:
    variables, database, index = dict(scenario.variables), None, None
    if scenario.replicas:
        database = stack.enter_context(_postgres.running_postgres())
        variables["DESKHAND_DATABASE_URL"] = database.new_database()
    if scenario.needs_qdrant:
        index = stack.enter_context(_json_server.running(_qdrant.QdrantStandIn()))
        variables["DESKHAND_QDRANT_URL"] = index.url
    model = Model(_TOKEN_SECONDS)
    await stack.enter_async_context(serve_model(model))
    courts = await stack.enter_async_context(serve_courts(_CALL_SECONDS))
    data = Path(stack.enter_context(TemporaryDirectory(dir=disk)))
    fleet = Fleet(scratch, data, model, courts, variables)
    await stack.enter_async_context(aclosing(fleet))
    await asyncio.gather(*map(fleet.start, "ab"[: scenario.replicas or 1]))
    http = await stack.enter_async_context(aiohttp.ClientSession())
    crowd = Crowd(Network(http, fleet.urls, _DROP_CHANCE), questions())
    return Stage(fleet, crowd, database, index)


async def _play(scenario: Scenario, stage: Stage) -> None:
    """The fault begins half way, and shoppers come at least until it is over."""

    async def fault() -> None:
        await until(lambda: len(begun) >= scenario.conversations / 2, _SECONDS_IN_ALL)
        await scenario.play(stage)

    begun = stage.crowd.witnesses
    playing = asyncio.create_task(fault())
    await stage.crowd.shop(
        _AT_ONCE, lambda: len(begun) < scenario.conversations or not playing.done()
    )
    await playing


async def _recovers(stage: Stage, name: str) -> bool:
    """A whole conversation with this server alone goes as if nothing had happened."""
    crowd, deadline = stage.crowd, time.monotonic() + _SECONDS_TO_RECOVER
    crowd.network = replace(crowd.network, urls={name: stage.fleet.urls[name]})
    while time.monotonic() < deadline:
        if await crowd.converse(books=True) == _HEALTHY:
            return True
        await asyncio.sleep(1)
    return False
