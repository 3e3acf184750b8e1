"""How long fetching a help site takes, the first time and again, beside only downloading it."""

import asyncio
import random
import time
from collections.abc import AsyncIterator, Awaitable
from contextlib import asynccontextmanager, closing
from tempfile import TemporaryDirectory

import httpx2
import typer
from aiohttp import web
from aiohttp.test_utils import RawTestServer

from benchmarks.seeding.chats import commonest_words
from deskhand.business.help_sites import HelpSite
from deskhand.kit.database import Database
from deskhand.kit.logging import configure_logging
from deskhand.library.stored_site import StoredSite


def main() -> None:
    configure_logging()
    for count in (100, 1000):
        with (
            TemporaryDirectory() as scratch,
            closing(Database(f"sqlite:///{scratch}/sites.db")) as database,
        ):
            asyncio.run(_measure(count, database))


async def _measure(count: int, database: Database) -> None:
    words = commonest_words()
    pages = {f"/help/{n}": _page(n, words) for n in range(count)}
    async with _serving(pages) as origin:
        settings = HelpSite.model_validate({"sitemap": f"{origin}/sitemap.txt"})
        site = StoredSite(settings, "en", database)
        bare = await _seconds(_download([origin + path for path in pages]))
        first, again = [await _seconds(site.fetch(600, lambda: None)) for _ in range(2)]
    loading = asyncio.to_thread(StoredSite(settings, "en", database).file)
    typer.echo(
        f"{len(site.file().imported.records):,} pages of {len(pages['/help/0']) // 1000} kB: "
        f"download {bare:.2f} s, first fetch {first:.2f} s, unchanged {again:.2f} s, "
        f"load at a restart {await _seconds(loading):.3f} s"
    )


async def _seconds(work: Awaitable[object]) -> float:
    began = time.perf_counter()
    await work
    return time.perf_counter() - began


async def _download(urls: list[str]) -> None:
    async with httpx2.AsyncClient(trust_env=False) as http:
        for url in urls:
            (await http.get(url)).raise_for_status()


@asynccontextmanager
async def _serving(pages: dict[str, str]) -> AsyncIterator[str]:
    async def answer(request: web.BaseRequest) -> web.Response:
        if request.path == "/sitemap.txt":
            return web.Response(text="\n".join(origin + path for path in pages))
        if request.if_none_match:
            return web.Response(status=304)
        text = pages.get(request.path, "")
        return web.Response(text=text, content_type="text/html", headers={"ETag": '"1"'})

    async with RawTestServer(answer, host="127.0.0.1") as server:
        origin = f"http://127.0.0.1:{server.port}"
        yield origin


def _page(number: int, words: list[str]) -> str:
    chance = random.Random(number)

    def text(length: int) -> str:
        return " ".join(chance.choices(words, k=length))

    menu = "".join(f'<li class="item"><a href="/help/{n}">{text(5)}</a></li>' for n in range(300))
    sections = "".join(f"<h2>{text(3)}</h2><p>{text(90)}.</p>" for _ in range(5))
    return f"<title>{number}</title><nav><ul>{menu}</ul></nav><main><h1>{text(4)}</h1>{sections}"


if __name__ == "__main__":
    typer.run(main)
