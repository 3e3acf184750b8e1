"""How long the console takes over HTTP with many conversations stored, beside a thousand."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import httpx2
import typer

from benchmarks.paced.servers import START_SECONDS, Server, deskhand_server
from benchmarks.seeding.chats import chats, commonest_words
from benchmarks.seeding.rows import write_chats
from deskhand.identity.staff_sessions import open_session
from deskhand.inbox.clerk import BATCH
from deskhand.inbox.filing import file_threads, unfiled_threads
from deskhand.kit.database import Database

_FEW = 1000
_ROUNDS = 101
_TARGET = 3
_IDLE_SHARE = 0.04
_NEVER_ASKED = "http://127.0.0.1:9/v1"


def main(conversations: Annotated[int, typer.Option(min=_FEW, max=500_000)] = 100_000) -> None:
    """Two servers on loopback answer in turn. Exits with 1 if a ratio is over 3."""
    with TemporaryDirectory() as scratch:
        if asyncio.run(_compare(Path(scratch), conversations)) > _TARGET:
            raise typer.Exit(1)


def _requests() -> dict[str, str]:
    words = commonest_words()
    lists = ("waiting", "mine", "team", "bot", "closed")
    return {f"List: {name}": f"/inbox?list={name}" for name in lists} | {
        "List: a page six months back": f"/inbox?list=bot&after={time.time() - 15_768_000:.1f}_0",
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


async def _compare(scratch: Path, conversations: int) -> float:
    ratios: list[float] = []
    async with _console(scratch / "a", _FEW) as few, _console(scratch / "b", conversations) as many:
        typer.echo(f"\n| Request | {_FEW:,}: ms (rows) | {conversations:,}: ms (rows) | Ratio |")
        typer.echo("|---|---|---|---|")
        for title, path in _requests().items():
            rounds = [(await _time(few, path), await _time(many, path)) for _ in range(_ROUNDS)]
            # Other work on the machine adds the same to both, which would flatter a median.
            small, large = map(min, zip(*rounds, strict=True))
            cells = f"{small:.1f}{await _rows(few, path)} | {large:.1f}{await _rows(many, path)}"
            ratios.append(large / small)
            typer.echo(f"| {title} | {cells} | {ratios[-1]:.2f} |")
    return max(ratios)


@asynccontextmanager
async def _console(folder: Path, conversations: int) -> AsyncIterator[httpx2.AsyncClient]:
    (folder / "data").mkdir(parents=True)
    with closing(Database(f"sqlite:///{folder}/data/deskhand.db")) as database:
        cookies = {"deskhand_session": _seed(database, conversations)}
        _file(database)
    async with deskhand_server(_NEVER_ASKED, folder) as server:
        url = f"{server.url}/api/console"
        async with httpx2.AsyncClient(base_url=url, cookies=cookies, trust_env=False) as http:
            await _until_counted(http)
            await _until_idle(server)
            yield http


async def _until_counted(http: httpx2.AsyncClient) -> None:
    while True:
        if not (await http.get("/insights", timeout=60)).json()["isBehind"]:
            return
        await asyncio.sleep(1)


async def _until_idle(server: Server) -> None:
    """A new server first works through the stored history in the background."""
    for _ in range(START_SECONDS):
        before = server.cpu_seconds()
        await asyncio.sleep(1)
        if server.cpu_seconds() - before < _IDLE_SHARE:
            return


def _seed(database: Database, conversations: int) -> str:
    """Gives the session of the first of two members."""
    team = write_chats(database, chats(conversations))
    return database.run_now(open_session, team[0])


def _file(database: Database) -> None:
    unfiled, before = database.run_now(unfiled_threads), time.process_time()
    for start in range(0, len(unfiled), BATCH):
        database.run_now(file_threads, unfiled[start : start + BATCH])
    cost = 1000 * (time.process_time() - before) / len(unfiled)
    typer.echo(f"Filing {len(unfiled):,} conversations took {cost:.2f} ms of CPU for each.")
    before = time.process_time()
    database.run_now(unfiled_threads)
    typer.echo(f"A start looks through them in {1000 * (time.process_time() - before):.0f} ms.")


async def _time(http: httpx2.AsyncClient, path: str) -> float:
    start = time.perf_counter()
    (await http.get(path)).raise_for_status()
    return 1000 * (time.perf_counter() - start)


async def _rows(http: httpx2.AsyncClient, path: str) -> str:
    found = (await http.get(path)).json().get("conversations")
    return "" if found is None else f" ({len(found)})"


if __name__ == "__main__":
    typer.run(main)
