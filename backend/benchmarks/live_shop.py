"""What syncing a live shop costs. It is a fake in this process, which answers as fast as it can."""

import asyncio
import random
import time
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated, Any

import typer

from benchmarks.seeding.chats import commonest_words
from deskhand.app.live_shop import shop_source
from deskhand.app.storage import server_storage
from deskhand.business.environment import Environment
from tests.support import deskhand, polling, stocked_shops
from tests.support.live_shop import Goods, Stock

# The tests' support has no type annotations.
_support: Any = stocked_shops
_serving: Any = deskhand.serving
_eventually: Any = polling.eventually


def main(
    products: Annotated[int, typer.Option(min=10, max=50_000)] = 1000,
    platform: str = "shopify",
) -> None:
    """One product in five has three sizes."""
    with _support.FAKES[platform]() as shop, TemporaryDirectory() as scratch:
        words = commonest_words()
        goods = [_goods(number, words) for number in range(products)]
        for each in goods:
            shop.put(each, at=_support.LONG_AGO)
        site = replace(_support.live_site(Path(scratch), platform, shop), data=Path(scratch, "d"))
        asyncio.run(_measure(site, shop, goods[1]))


async def _measure(site: Any, shop: Any, goods: Goods) -> None:
    keys = _support.keys_of(shop)
    environment = Environment.model_construct(**keys)
    with server_storage(site, environment) as storage:
        source = shop_source(site, environment, storage)
        assert source is not None
        for name in ("first sync", "poll with no change"):
            done = _timing(name, shop)
            source.keeper.sync_now()
            done()
        done = _timing("reading the copy", shop)
        source.stored()
        done()
    done, shop.down_after = _timing("first start, with indexing", shop), 0
    async with _serving(site, **keys) as host:
        done()
        await asyncio.sleep(10)  # Its own first poll fails, and is out of the way for a minute.
        shop.down_after = None
        await _webhook(host, shop, goods)


async def _webhook(host: Any, shop: Any, goods: Goods) -> None:
    shop.put(replace(goods, variants=(replace(goods.variants[0], quantity=1),)))
    answered, done = _timing("webhook answered", shop), _timing("webhook in force", shop)
    await _support.tell(host, shop, goods.handle)
    answered()
    turns = host.deskhand.turns
    await _eventually(lambda: turns.shop.catalog.products[goods.handle].quantity == 1)
    done()


def _timing(name: str, shop: Any) -> Callable[[], None]:
    began, worked, asked = time.perf_counter(), time.process_time(), len(shop.requests)
    return lambda: typer.echo(
        f"{name}: {time.perf_counter() - began:.3f} s, {time.process_time() - worked:.3f} s of "
        f"CPU, {len(shop.requests) - asked} requests"
    )


def _goods(number: int, words: list[str]) -> Goods:
    chance = random.Random(number)
    name, description = (" ".join(chance.choices(words, k=length)) for length in (3, 25))
    sizes = [None] if number % 5 else ["S", "M", "L"]
    variants = tuple(Stock(f"{number}-{size}", "19.00", size=size) for size in sizes)
    return Goods(f"p{number}", name.title(), variants, words[500 + number % 200], description)


if __name__ == "__main__":
    typer.run(main)
