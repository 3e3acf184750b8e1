"""Times an admin's requests against two servers on loopback, which answer in turn."""

import time
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from contextlib import asynccontextmanager, closing
from pathlib import Path
from statistics import median

import httpx2
import typer
from sqlalchemy import Connection

from benchmarks.paced.servers import Server, deskhand_server
from deskhand.api.console.access import CSRF_HEADER
from deskhand.identity.staff import add_member
from deskhand.identity.staff_sessions import open_session
from deskhand.kit.database import Database

Request = Callable[[httpx2.AsyncClient], Awaitable[httpx2.Response]]

_ROUNDS = 21
_NEVER_ASKED = "http://127.0.0.1:9/v1"


@asynccontextmanager
async def staff_client(
    folder: Path, seed: Callable[[Connection], None] = lambda _: None
) -> AsyncIterator[tuple[httpx2.AsyncClient, Server]]:
    (folder / "data").mkdir(parents=True)
    with closing(Database(f"sqlite:///{folder}/data/deskhand.db")) as database:
        database.run_now(seed)
        admin = database.run_now(add_member, "a", "a@shop.example", "admin")
        cookies = {"deskhand_session": database.run_now(open_session, admin)}
    async with (
        deskhand_server(_NEVER_ASKED, folder) as server,
        httpx2.AsyncClient(
            base_url=f"{server.url}/api/console",
            cookies=cookies,
            headers={CSRF_HEADER: "1"},
            timeout=600,
            trust_env=False,
        ) as http,
    ):
        yield http, server


async def compare(
    requests: Mapping[str, Request], small: httpx2.AsyncClient, large: httpx2.AsyncClient
) -> None:
    typer.echo("\n| Request | Small: ms | Large: ms | Ratio |\n|---|---|---|---|")
    for title, request in requests.items():
        rounds = [
            (await timed(request, small), await timed(request, large)) for _ in range(_ROUNDS)
        ]
        few, many = map(median, zip(*rounds, strict=True))
        typer.echo(f"| {title} | {few:.0f} | {many:.0f} | {many / few:.1f} |")


async def timed(request: Request, http: httpx2.AsyncClient) -> float:
    start = time.perf_counter()
    (await request(http)).raise_for_status()
    return 1000 * (time.perf_counter() - start)
