"""The CPU that reviewing, counting and monitoring add to a turn."""

import asyncio
import time
import tomllib
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain, cycle, islice
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from uuid import uuid4

import typer
from sqlalchemy import Connection

from benchmarks.review_signals import HELD_OUT
from benchmarks.reviewing.demo import Record, demo_in
from deskhand.agents.shop import Shop
from deskhand.business.oversight import Monitoring
from deskhand.conversations.runs import Run, insert_run
from deskhand.conversations.tables import threads
from deskhand.kit.database import Database
from deskhand.kit.logging import configure_logging
from deskhand.oversight.bookkeeper import Bookkeeper
from deskhand.oversight.readings import take_reading
from deskhand.quality.facts import insert_facts

_BATCHES = 1, 10, 50
_TURNS = 1000
_LONG_ANSWER_WORDS = 150


def main() -> None:
    """Each turn is the first of its conversation, and a copy of one that the demo took."""
    configure_logging()
    with TemporaryDirectory() as scratch:
        asyncio.run(_report(tomllib.loads(HELD_OUT.read_text("utf-8")), Path(scratch)))


async def _report(answers: dict[str, dict[str, list[str]]], scratch: Path) -> None:
    async with demo_in(scratch) as demo:
        shop, own = demo.shop, [await demo.ask(question) for question in answers]
    words = chain.from_iterable(" ".join(labelled["good"]).split() for labelled in answers.values())
    long = " ".join(islice(words, _LONG_ANSWER_WORDS))
    lengthened = [(facts, memory.model_copy(update={"answer": long})) for facts, memory in own]
    database = Database(f"sqlite:///{scratch}/copies.db")
    typer.echo(f"| Turns in a batch | Own answers, ms a turn | Of {_LONG_ANSWER_WORDS} words |")
    typer.echo("| --- | --- | --- |")
    for batch in _BATCHES:
        costs = [await _cost(database, shop, records, batch) for records in (own, lengthened)]
        typer.echo(f"| {batch} | {costs[0]:.2f} | {costs[1]:.2f} |")
    reading = partial(database.run, take_reading, Monitoring(), time.time())
    looks, stored = [await _cpu_ms(reading) for _ in range(9)], (await reading()).ended
    typer.echo(f"\nOne look by the monitors takes {1000 * median(looks) / stored:.2f} µs a turn.")
    database.close()


async def _cost(database: Database, shop: Shop, records: Sequence[Record], batch: int) -> float:
    bookkeeper, endless = Bookkeeper(database, lambda: shop, reviewer=None), cycle(records)
    rounds = []
    for _ in range(_TURNS // batch):
        await database.run(_store, list(islice(endless, batch)))
        rounds.append(await _cpu_ms(bookkeeper.catch_up))
    return median(rounds) / batch


async def _cpu_ms(work: Callable[[], Awaitable[object]]) -> float:
    before = time.process_time()
    await work()
    return 1000 * (time.process_time() - before)


def _store(db: Connection, records: Sequence[Record]) -> None:
    for facts, memory in records:
        key, now = str(uuid4()), time.time()
        thread = {"id": key, "owner": key, "title": "", "updated_at": now, "placeholders": {}}
        db.execute(threads.insert(), thread)
        insert_run(db, Run(key, facts.run_id, first_event=1, last_event=1), memory)
        insert_facts(db, replace(facts, thread_id=key, started_at=now))


if __name__ == "__main__":
    typer.run(main)
