"""How long the console takes over HTTP with many conversations stored, beside a thousand."""

import time
from functools import partial
from operator import methodcaller
from typing import Annotated

import typer

from benchmarks.seeding.chats import YEAR, chats, commonest_words
from benchmarks.seeding.rows import write_chats
from benchmarks.wide.seeded import Request, compared, console_after
from benchmarks.wide.table import print_table
from deskhand.inbox.clerk import BATCH
from deskhand.inbox.filing import file_threads, unfiled_threads
from deskhand.kit.database import Database

_FEW = 1000
_ROUNDS = 101
_TARGET = 3


def main(conversations: Annotated[int, typer.Option(min=_FEW, max=500_000)] = 100_000) -> None:
    """Two servers on loopback answer in turn. Exits with 1 if a ratio is over 3."""
    requests: dict[str, Request] = {
        title: methodcaller("get", to) for title, to in _paths().items()
    }
    with (
        console_after(partial(_seed, _FEW)) as (few, small),
        console_after(partial(_seed, conversations)) as (many, large),
    ):
        small.settle()
        large.settle()
        # Other work on the machine adds the same to both, which would flatter a median.
        rows = compared(requests, (few, many), _ROUNDS, min)
    print_table(rows, [f"With {_FEW:,}"], "ms", f"With {conversations:,}")
    if max(slow / quick for [(quick, slow)] in rows.values()) > _TARGET:
        raise typer.Exit(1)


def _paths() -> dict[str, str]:
    words = commonest_words()
    lists = ("waiting", "mine", "team", "bot", "closed")
    return {f"List: {name}": f"/inbox?list={name}" for name in lists} | {
        "List: a page six months back": f"/inbox?list=bot&after={time.time() - YEAR / 2:.1f}_0",
        "Counts": "/inbox/overview",
        "Search: the commonest word": f"/inbox?q={words[0]}",
        "Search: three common words": f"/inbox?q={' '.join(words[20:23])}",
        "Search: the start of a word": f"/inbox?q={next(w for w in words if len(w) > 6)[:4]}",
        "Search: a rare word": f"/inbox?q={words[-1]}",
        "Search: an email address": "/inbox?q=c300@example.com",
        "Search: an order number": "/inbox?q=ORD-500300",
        "Search: no match": f"/inbox?q={words[0]} qzqzq",
        "Insights: 30 days": "/insights?days=30",
        "Insights: a year": "/insights?days=365",
        "Review queue": "/reviews",
        "Alerts": "/alerts",
    }


def _seed(conversations: int, database: Database) -> None:
    write_chats(database, chats(conversations))
    unfiled, before = database.run_now(unfiled_threads), time.process_time()
    for start in range(0, len(unfiled), BATCH):
        database.run_now(file_threads, unfiled[start : start + BATCH])
    cost = 1000 * (time.process_time() - before) / len(unfiled)
    typer.echo(f"Filing {len(unfiled):,} conversations took {cost:.2f} ms of CPU for each.")
    before = time.process_time()
    database.run_now(unfiled_threads)
    typer.echo(f"A start looks through them in {1000 * (time.process_time() - before):.0f} ms.")


if __name__ == "__main__":
    typer.run(main)
