"""How long the insights take with many conversations stored, and what keeping them costs."""

import asyncio
import time
from contextlib import AsyncExitStack
from datetime import datetime
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Annotated

import typer
from sqlalchemy import Connection, func, select

from benchmarks.reviewing.demo import Demo, demo_in
from benchmarks.reviewing.traffic import store_traffic
from deskhand.conversations.changes import thread_changes
from deskhand.kit.logging import configure_logging
from deskhand.oversight.bookkeeper import Bookkeeper
from deskhand.quality.facts import turn_facts

_FEW = 1000
_ROUNDS = 101
_ROUTES = ("/insights?days=7", "/insights?days=30", "/insights?days=365", "/reviews", "/alerts")


def main(
    conversations: Annotated[int, typer.Option(min=_FEW, max=1_000_000)] = 100_000,
    days: Annotated[int, typer.Option(min=1, max=365, help="That they are spread over.")] = 30,
) -> None:
    """Both shops answer in this one process, in turn."""
    configure_logging()
    with TemporaryDirectory() as scratch:
        asyncio.run(_compare(conversations, days, Path(scratch)))


async def _compare(conversations: int, days: int, scratch: Path) -> None:
    async with AsyncExitStack() as stack:
        few, many = [await stack.enter_async_context(demo_in(scratch / n)) for n in ("a", "b")]
        await _fill(few, _FEW, days)
        cost = await _fill(many, conversations, days)
        typer.echo(f"Reviewing and counting took {cost:.2f} ms of CPU a turn.\n")
        typer.echo(f"| Route | {_FEW:,}, ms | {conversations:,}, ms | Ratio |\n{'| --- ' * 4}|")
        for route in _ROUTES:
            rounds = [(await _time(few, route), await _time(many, route)) for _ in range(_ROUNDS)]
            small, large = map(median, zip(*rounds, strict=True))
            typer.echo(f"| `{route}` | {small:.1f} | {large:.1f} | {large / small:.2f} |")


async def _fill(demo: Demo, conversations: int, days: int) -> float:
    """Gives the process's CPU time over the backlog, in milliseconds a turn."""
    await demo.sign_in()
    midnight = datetime.now(demo.shop.business.zone).replace(hour=0, minute=0, second=0)
    await store_traffic(demo, conversations, days, midnight.timestamp())
    waiting, before = await demo.database.run(_uncounted_turns), time.process_time()
    await Bookkeeper(demo.database, lambda: demo.shop, reviewer=None).catch_up()
    return 1000 * (time.process_time() - before) / waiting


def _uncounted_turns(db: Connection) -> int:
    """The server has counted some already, while they were being stored."""
    is_waiting = turn_facts.c.thread_id.in_(select(thread_changes.c.thread_id))
    return db.execute(select(func.count()).where(is_waiting)).scalar_one()


async def _time(demo: Demo, route: str) -> float:
    start = time.perf_counter()
    (await demo.http.get(f"/api/console{route}")).raise_for_status()
    return 1000 * (time.perf_counter() - start)


if __name__ == "__main__":
    typer.run(main)
