"""How long saving an article and browsing products take with a large catalogue, beside a small."""

import random
import time
from statistics import median
from typing import Annotated

import httpx2
import typer

from benchmarks.seeding.chats import commonest_words
from benchmarks.wide.seeded import Request, compared, console_after
from benchmarks.wide.table import print_table

_FEW = 30


def main(
    products: Annotated[int, typer.Option(min=_FEW, max=100_000)] = 50_000,
    wait: Annotated[bool, typer.Option(help="Until the catalogue has been indexed.")] = True,
) -> None:
    """Each server gets its catalogue as an upload."""
    with console_after() as (few, _), console_after() as (many, _):
        _upload(few, _FEW)
        _upload(many, products)
        while wait and many.get("/knowledge/files").json()["isIndexing"]:
            time.sleep(2)
        requests: dict[str, Request] = {
            "Save an article": lambda http: http.post("/knowledge/articles", json=_article()),
            "List products": lambda http: http.get("/knowledge/products?page=2"),
            "Search products": lambda http: http.get("/knowledge/products?q=the"),
        }
        print_table(compared(requests, (few, many), 21, median), ["Small"], "ms", "Large")


def _upload(http: httpx2.Client, products: int) -> None:
    data, began = _catalog(products), time.monotonic()
    sent = http.post("/knowledge/uploads?kind=catalog&name=all.csv", content=data)
    upload, read = sent.raise_for_status().json()["file"]["uploadId"], time.monotonic()
    http.post(f"/knowledge/uploads/{upload}/confirm").raise_for_status()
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
