"""A turn in a long thread, or among many threads, beside a first turn on an empty database."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, closing
from dataclasses import replace
from functools import partial
from statistics import median
from typing import NamedTuple

import typer

from benchmarks.scale.client import Client, connection_to
from benchmarks.scale.copies import copy_thread
from benchmarks.scale.shopping import Cost, Shop, questions
from benchmarks.wide.business import USUAL
from benchmarks.wide.installation import Installation
from benchmarks.wide.installing import Engine, installed
from benchmarks.wide.server import serving
from deskhand.conversations.entries import entries_after
from deskhand.conversations.transcript import Json, Transcript
from deskhand.kit.database import Database
from tests.support.model_server import ModelServer, serve_model

MESSAGES, THREADS = 500, 100_000
MOST_RATIO = 1.5

_ROUNDS, _TURNS_A_ROUND = 7, 20

Case = Callable[[Sequence[str]], Awaitable[Cost]]


class Figure(NamedTuple):
    engine: str
    case: str
    cost: Cost
    ratio: Cost
    """To the first turn on an empty database."""


def main(database: Engine = Engine.SQLITE) -> None:
    """Exits with 1 if a ratio is over 1.5."""
    figures = asyncio.run(turns_with_history(database))
    typer.echo(f"| {database} | Turn | CPU, ms | Ratio | Wait, ms | Ratio |")
    typer.echo("|---|---|--:|--:|--:|--:|")
    for engine, case, cost, ratio in figures:
        cells = f"{cost.cpu:.1f} | {ratio.cpu:.2f} | {cost.wait:.1f} | {ratio.wait:.2f}"
        typer.echo(f"| {engine} | {case} | {cells} |")
    if max(max(figure.ratio) for figure in figures) > MOST_RATIO:
        raise typer.Exit(1)


async def turns_with_history(database: Engine) -> list[Figure]:
    figures = []
    async with AsyncExitStack() as stack:
        full = stack.enter_context(installed(replace(USUAL, conversations=THREADS), database))
        scripted = await stack.enter_async_context(serve_model())
        for engine, model in {"Extractive": None, "Scripted model": scripted}.items():
            async with _cases(database, full, model) as cases:
                figures += _figures(engine, await _take_turns(cases))
    return figures


@asynccontextmanager
async def _cases(
    database: Engine, full: Installation, model: ModelServer | None
) -> AsyncIterator[dict[str, Case]]:
    async with AsyncExitStack() as stack:
        blank = replace(USUAL, conversations=0)
        empty, lengthy = (stack.enter_context(installed(blank, database)) for _ in range(2))
        new, long, crowded = [
            await stack.enter_async_context(_shop(installation, model))
            for installation in (empty, lengthy, full)
        ]
        clients, history = await _long_threads(long, lengthy)
        yield {
            "The first, on an empty database": partial(_first_turns, new),
            f"After {MESSAGES} messages": partial(long.cost, clients),
            "The same, with all of them sent again": partial(long.cost, clients, history=history),
            f"The first, with {THREADS:,} threads stored": partial(_first_turns, crowded),
        }


@asynccontextmanager
async def _shop(installation: Installation, model: ModelServer | None) -> AsyncIterator[Shop]:
    variables = {"DESKHAND_MODEL": "scripted", "OPENAI_BASE_URL": model.base_url} if model else {}
    with serving(installation, **variables) as served:
        served.settle()
        async with connection_to(served.url) as http:
            yield Shop(served, http, model)


async def _first_turns(shop: Shop, asked: Sequence[str]) -> Cost:
    return await shop.cost([shop.new_client() for _ in asked], asked)


async def _long_threads(shop: Shop, installation: Installation) -> tuple[list[Client], list[Json]]:
    """One for each turn of a round, and what the official client would send of it."""
    client = shop.new_client()
    for question in questions(seed=0, count=MESSAGES // 2):
        await shop.ask(client, question)
    shop.catch_up()
    with closing(Database(installation.database_url)) as database:
        copies = [database.run_now(copy_thread, client.thread_id) for _ in range(_TURNS_A_ROUND)]
        transcript = Transcript(database.run_now(entries_after, client.thread_id, 0, "shopper"))
    sent = [message for message in transcript.messages if message["role"] != "activity"]
    return [replace(client, thread_id=copy) for copy in copies], sent


async def _take_turns(cases: Mapping[str, Case]) -> dict[str, list[Cost]]:
    """No case finds another's questions in a cache. The first round warms up."""
    costs: dict[str, list[Cost]] = {name: [] for name in cases}
    for seed, name in enumerate([*cases] * (1 + _ROUNDS), start=1):
        costs[name].append(await cases[name](questions(seed, _TURNS_A_ROUND)))
    return {name: rounds[1:] for name, rounds in costs.items()}


def _figures(engine: str, costs: Mapping[str, list[Cost]]) -> list[Figure]:
    """Ratios are taken round by round, so a change in the machine's speed falls on both."""
    firsts, figures = next(iter(costs.values())), []
    for case, rounds in costs.items():
        pairs = zip(rounds, firsts, strict=True)
        ratios = [Cost(own.cpu / first.cpu, own.wait / first.wait) for own, first in pairs]
        figures.append(Figure(engine, case, _median(rounds), _median(ratios)))
    return figures


def _median(costs: Sequence[Cost]) -> Cost:
    return Cost(*map(median, zip(*costs, strict=True)))


if __name__ == "__main__":
    typer.run(main)
