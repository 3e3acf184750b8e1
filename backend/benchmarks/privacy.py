"""How long an erasure, a sweep and a backup take in SQLite, and how long a shopper waits behind."""

import asyncio
import time
from collections.abc import Awaitable
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

import typer

from benchmarks.seeding.chats import chats
from benchmarks.seeding.rows import write_chats
from deskhand.app.backups import back_up
from deskhand.conversations.changes import thread_changes
from deskhand.inbox.filing import file_threads, unfiled_threads
from deskhand.kit.database import Database
from deskhand.kit.database_urls import sqlite_url
from deskhand.kit.repeating import repeating
from deskhand.privacy.erasure import erase
from deskhand.privacy.finding import find
from deskhand.privacy.person import Whom
from deskhand.privacy.scrubbing import scrub
from deskhand.privacy.sweeping import sweep

_AT_ONCE = 1000


def main(conversations: int = 100_000) -> None:
    with TemporaryDirectory() as scratch:
        file = Path(scratch) / "deskhand.db"
        with closing(Database(sqlite_url(file))) as database:
            _seed(database, conversations)
            typer.echo(f"{conversations:,} conversations, {file.stat().st_size / 1e6:,.0f} MB\n")
            asyncio.run(_measure(database, file.with_name("backup.gz")))


def _seed(database: Database, conversations: int) -> None:
    write_chats(database, chats(conversations))
    unfiled = database.run_now(unfiled_threads)
    for start in range(0, len(unfiled), _AT_ONCE):
        database.run_now(file_threads, unfiled[start : start + _AT_ONCE])
    # A sweep leaves what is still to be counted, and nothing here counts.
    database.run_now(lambda db: db.execute(thread_changes.delete()))


async def _measure(database: Database, backup: Path) -> None:
    whom = Whom(email="c300@example.com")
    typer.echo("| Work | Seconds | Longest wait behind it |\n|---|---|---|")
    await _time(database, "Find a person", database.run(find, whom))
    await _time(database, "Erase them", erase(database, whom, None, drop_open=True))
    await _time(database, "A sweep that finds nothing", sweep(database, 400))
    deleted = await _time(database, "A sweep of the oldest month", sweep(database, 335))
    await _time(database, "Back up", asyncio.to_thread(back_up, database.url, backup))
    await _time(database, "Compact", scrub(database, whatever_its_size=True))
    typer.echo(f"\nThe sweep deleted {deleted:,}.")


async def _time(database: Database, name: str, work: Awaitable[object]) -> object:
    waits = [0.0]

    async def wait_in_line() -> None:
        asked = time.perf_counter()
        await database.run(lambda _: None)
        waits.append(time.perf_counter() - asked)

    start = time.perf_counter()
    async with repeating(wait_in_line, 0.01):
        result = await work
        seconds = time.perf_counter() - start
        await asyncio.sleep(0.1)
    typer.echo(f"| {name} | {seconds:.2f} | {max(waits):.2f} |")
    return result


if __name__ == "__main__":
    typer.run(main)
