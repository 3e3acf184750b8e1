"""What idle followers of threads cost a server, in memory and CPU."""

import asyncio
import resource
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from typing import Annotated

import typer
from aiohttp import ClientResponse
from sqlalchemy import Connection, select

from benchmarks.scale.client import Client, connection_to, events_in
from benchmarks.wide.business import USUAL
from benchmarks.wide.installation import Installation
from benchmarks.wide.installing import Engine, installed
from benchmarks.wide.server import Served, serving
from benchmarks.wide.table import expect
from deskhand.app.server import allow_many_connections
from deskhand.conversations.tables import threads
from deskhand.identity.visitors import create_visitor
from deskhand.kit.database import Database

FOLLOWERS = USUAL.conversations
MOST_KILOBYTES, MOST_PERCENT = 100, 2

_PING_SECONDS = 25
_PINGS = 2
_AT_ONCE = _SAMPLE = 50
_USUAL_OPEN_FILES = 1024


@dataclass(frozen=True)
class Idle:
    kilobytes_each: float
    percent_of_a_core: float
    """Of the whole server, with all that it does when nobody follows."""


def main(database: Annotated[list[Engine] | None, typer.Option()] = None) -> None:
    """Exits with 1 if a follower takes 100 KB, or all of them 2% of a core."""
    found = {engine: asyncio.run(idle_followers(engine)) for engine in database or Engine}
    typer.echo(f"| {FOLLOWERS:,} idle followers | KB each | % of a core in all |\n|---|--:|--:|")
    for engine, idle in found.items():
        typer.echo(f"| {engine} | {idle.kilobytes_each:.0f} | {idle.percent_of_a_core:.2f} |")
    for idle in found.values():
        if idle.kilobytes_each >= MOST_KILOBYTES or idle.percent_of_a_core >= MOST_PERCENT:
            raise typer.Exit(1)


async def idle_followers(engine: Engine) -> Idle:
    """Each is a visitor of its own, who reads a stored thread and then waits."""
    with installed(USUAL, engine) as installation:
        with closing(Database(installation.database_url)) as database:
            visitors = database.run_now(_hand_out_threads)
        with _serving_with_few_files(installation) as served:
            served.settle()
            async with connection_to(served.url) as http:
                clients = [Client(http, headers, thread) for thread, headers in visitors.items()]
                return await _measure(served, clients)


async def _measure(served: Served, clients: list[Client]) -> Idle:
    before = served.process.memory_info().rss
    # Spread over the time between pings, which would cost less if they all fell together.
    streams = await _arrive(clients, over_seconds=_PING_SECONDS)
    cpu_before, began = served.cpu_seconds(), time.monotonic()
    await asyncio.sleep(_PINGS * _PING_SECONDS)
    share = (served.cpu_seconds() - cpu_before) / (time.monotonic() - began)
    grown = served.process.memory_info().rss - before
    await _check_alive(clients, streams)
    return Idle(grown / 1000 / len(clients), 100 * share)


async def _arrive(clients: list[Client], over_seconds: float) -> list[ClientResponse]:
    streams: list[ClientResponse] = []
    pause = over_seconds * _AT_ONCE / len(clients)
    for start in range(0, len(clients), _AT_ONCE):
        catching_up = asyncio.gather(*map(_catch_up, clients[start : start + _AT_ONCE]))
        await asyncio.sleep(pause)
        streams += await catching_up
    return streams


async def _catch_up(client: Client) -> ClientResponse:
    stream = await client.follow()
    expect(stream.ok, stream)
    await stream.content.readuntil(f"id: {stream.headers['X-Last-Event-ID']}\n".encode())
    await stream.content.readuntil(b"\n\n")
    return stream


async def _check_alive(clients: list[Client], streams: list[ClientResponse]) -> None:
    for stream in streams:
        pings = stream.content.read_nowait()
        expect(pings.count(b": ping") >= _PINGS - 1 and not stream.content.at_eof(), pings)
    for client, stream in list(zip(clients, streams, strict=True))[:: len(clients) // _SAMPLE]:
        turn = await client.ask("How do returns work?")
        heard = await stream.content.readuntil(b'"RUN_FINISHED"')
        heard += await stream.content.readuntil(b"\n\n")
        expect(events_in(heard) == turn.events, heard)


def _hand_out_threads(db: Connection) -> dict[str, dict[str, str]]:
    """Gives the headers of each one's new owner."""
    visitors = {}
    for thread_id in db.scalars(select(threads.c.id)).all():
        visitor, token = create_visitor(db, None)
        db.execute(threads.update().filter_by(id=thread_id).values(owner=visitor.owner_key))
        visitors[thread_id] = {"Authorization": f"Bearer {token}"}
    return visitors


@contextmanager
def _serving_with_few_files(installation: Installation) -> Iterator[Served]:
    """The server inherits the usual soft limit, and must raise it by itself."""
    _, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (_USUAL_OPEN_FILES, hard))
    with serving(installation) as served:
        allow_many_connections()
        yield served


if __name__ == "__main__":
    typer.run(main)
