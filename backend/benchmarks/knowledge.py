"""How long saving an article and browsing products take with a large catalogue, beside a small."""

import asyncio
import random
import time
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import httpx2
import typer

from benchmarks.seeding.chats import commonest_words
from benchmarks.staff import Request, compare, staff_client

_FEW = 30


def main(
    products: Annotated[int, typer.Option(min=_FEW, max=100_000)] = 50_000,
    wait: Annotated[bool, typer.Option(help="Until the catalogue has been indexed.")] = True,
) -> None:
    """Each server gets its catalogue as an upload."""
    with TemporaryDirectory() as scratch:
        asyncio.run(_measure(Path(scratch), products, wait))


async def _measure(scratch: Path, products: int, wait: bool) -> None:
    async with staff_client(scratch / "a") as (few, _), staff_client(scratch / "b") as (many, _):
        await _upload(few, _FEW)
        await _upload(many, products)
        while wait and (await many.get("/knowledge/files")).json()["isIndexing"]:  # noqa: ASYNC110
            await asyncio.sleep(2)
        requests: dict[str, Request] = {
            "Save an article": lambda http: http.post("/knowledge/articles", json=_article()),
            "List products": lambda http: http.get("/knowledge/products?page=2"),
            "Search products": lambda http: http.get("/knowledge/products?q=the"),
        }
        await compare(requests, few, many)


async def _upload(http: httpx2.AsyncClient, products: int) -> None:
    data, began = _catalog(products), time.monotonic()
    sent = await http.post("/knowledge/uploads?kind=catalog&name=all.csv", content=data)
    upload, read = sent.raise_for_status().json()["file"]["uploadId"], time.monotonic()
    (await http.post(f"/knowledge/uploads/{upload}/confirm")).raise_for_status()
    typer.echo(
        f"{products:,} products, {len(data) / 1e6:.1f} MB: the preview took {read - began:.1f} s, "
        f"and confirming {time.monotonic() - read:.1f} s."
    )


def _catalog(products: int) -> str:
    chance, words = random.Random(1), commonest_words()

    def text(length: int) -> str:
        return " ".join(chance.choices(words, k=length))

    rows = (
        f"u{n},{text(3).title()},{words[500 + n % 200]},19,{text(25)}.\n" for n in range(products)
    )
    return "id,name,category,price,description\n" + "".join(rows)


def _article() -> dict[str, str]:
    number = time.monotonic_ns()
    return {"title": f"Offer {number}", "content": f"Offer {number} takes a tenth off any order."}


if __name__ == "__main__":
    typer.run(main)
