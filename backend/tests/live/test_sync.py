"""The sync, with a real database and each real connector."""

import asyncio
from contextlib import aclosing, closing
from dataclasses import replace
from datetime import timedelta
from types import SimpleNamespace

import pytest

from deskhand.business.shop import ShopSettings
from deskhand.commerce.live import mirror as mirroring
from deskhand.commerce.live.connector import Access, connect
from deskhand.commerce.live.errors import ShopError
from deskhand.commerce.live.mirror import Mirror
from deskhand.kit.database import Database
from deskhand.library.shop_source import ShopSource
from tests.support.live_shop import Goods, Stock
from tests.support.polling import eventually
from tests.support.stocked_shops import FAKES, LONG_AGO, keys_of

GOODS = [Goods(f"cup-{n}", f"Cup {n}", (Stock(f"C{n}", "5.00"),)) for n in range(12)]
ALL = {goods.handle for goods in GOODS}


def repriced(goods):
    return replace(goods, variants=(replace(goods.variants[0], price="6.00"),))


@pytest.fixture(scope="module", params=FAKES)
def platform(request):
    with FAKES[request.param]() as back:
        yield request.param, back


@pytest.fixture
def shop(platform, tmp_path):
    name, back = platform
    back.reset()
    back.page_size = 3
    for goods in GOODS:
        back.put(goods, at=LONG_AGO)
    back.put_page("returns", "Returns", "<p>Within 30 days.</p>")
    keys = {key.removeprefix("shop_"): v.get_secret_value() for key, v in keys_of(back).items()}
    access = Access(ShopSettings(platform=name, url=back.url), **keys)

    async def sync(*arguments, access=access):
        """Each time as a new process would."""
        async with aclosing(connect(access)) as connector:
            await Mirror(connector, database, access.settings).sync(*arguments)

    with closing(Database(f"sqlite:///{tmp_path}/shop.db")) as database:
        source = ShopSource(access, database)
        yield SimpleNamespace(back=back, sync=sync, source=source, access=access, database=database)


def prices(shop):
    return {p.id: p.prices[0] for p in shop.source.stored().products[0].imported.records}


def articles(shop):
    return [article.id for article in shop.source.stored().articles[0].imported.records]


def problems(shop):
    return shop.source.stored().products[0].imported.problems


async def batches_in_a_sync(shop):
    pauses = []
    await shop.sync(lambda: asyncio.sleep(0, pauses.append(1)))
    return len(pauses) + 1


async def test_polling_alone_finds_what_changed_and_reads_only_that(shop):
    assert (await batches_in_a_sync(shop) >= 4, prices(shop).keys()) == (True, ALL)
    shop.back.put(repriced(GOODS[0]))
    shop.back.put(replace(GOODS[1], published=False))
    shop.back.delete("cup-2")
    shop.back.put(replace(GOODS[3], handle="imported"), at=LONG_AGO)
    assert await batches_in_a_sync(shop) == 1
    assert (prices(shop).keys(), prices(shop)["cup-0"]) == (
        ALL - {"cup-1", "cup-2"} | {"imported"},
        6,
    )


async def test_a_change_that_the_shop_does_not_date_is_found_by_the_daily_reading(
    shop, monkeypatch
):
    await shop.sync()
    shop.back.put(repriced(GOODS[0]), at=LONG_AGO)
    monkeypatch.setattr(mirroring, "_BETWEEN_WHOLE_READINGS", timedelta(0))
    await shop.sync()
    assert prices(shop)["cup-0"] == 6


async def test_an_interrupted_sync_goes_on_from_where_it_stopped(shop):
    async def go_down():
        shop.back.down_after = 0 if len(prices(shop)) >= 6 else None

    with pytest.raises(ShopError):
        await shop.sync(go_down)
    assert (prices(shop).keys() < ALL, shop.source.is_filled) == (True, False)
    assert "503" in problems(shop)[0]
    shop.back.down_after = None
    assert await batches_in_a_sync(shop) <= 3
    assert (prices(shop).keys(), shop.source.is_filled, problems(shop)) == (ALL, True, [])


async def test_wherever_the_shop_goes_down_nothing_is_deleted(shop):
    await shop.sync()
    before = len(shop.back.requests)
    await shop.sync()
    for answered in range(0, len(shop.back.requests) - before, 2):
        shop.back.down_after = answered
        await asyncio.gather(shop.sync(), return_exceptions=True)
        assert (prices(shop).keys(), articles(shop)) == (ALL, ["returns"])


async def test_an_empty_list_deletes_nothing_and_hides_no_change(shop):
    await shop.sync()
    shop.back.put(repriced(GOODS[0]))
    shop.back.lists_nothing = True
    for _ in range(2):
        with pytest.raises(ShopError, match="leaves out products"):
            await shop.sync()
    assert (prices(shop).keys(), articles(shop)) == (ALL, ["returns"])
    shop.back.lists_nothing = False
    await shop.sync()
    assert prices(shop)["cup-0"] == 6


async def test_a_shop_that_is_really_emptied_is_emptied_here(shop):
    await shop.sync()
    for handle in ALL:
        shop.back.delete(handle)
    shop.back.delete_page("returns")
    await shop.sync()
    assert (prices(shop), articles(shop)) == ({}, ["returns"])
    await shop.sync()
    assert articles(shop) == []


async def test_products_that_shift_between_pages_are_not_lost(shop):
    first_ones = ["cup-1", "cup-0"]

    async def shift():
        if first_ones:
            shop.back.delete(first_ones.pop())

    await shop.sync(shift)
    assert prices(shop).keys() == ALL - {"cup-0", "cup-1"}


async def test_a_page_that_cannot_be_read_is_named_and_costs_no_other(shop):
    row = f"<tr>{'<td>XL</td>' * 60}</tr>"
    shop.back.put_page("sizes", "Sizes", f"<table>{row * 2}</table>")
    await shop.sync()
    assert (prices(shop).keys(), articles(shop)) == (ALL, ["returns"])
    [problem] = shop.source.stored().articles[0].imported.problems
    assert problem == 'the page "sizes" cannot be read: a table has over 50 columns'

    shop.back.put_page("sizes", "Sizes", "<p>From S to XL.</p>")
    await shop.sync()
    assert sorted(articles(shop)) == ["returns", "sizes"]
    assert shop.source.stored().articles[0].imported.problems == []


async def test_another_shops_copy_is_never_served(shop):
    await shop.sync()
    with FAKES[shop.access.settings.platform]() as other:
        other.put(GOODS[5])
        settings = ShopSettings(platform=shop.access.settings.platform, url=other.url)
        access = replace(shop.access, settings=settings)
        shop.source = ShopSource(access, shop.database)
        assert shop.source.stored().products == ()
        await shop.sync(access=access)
    assert (list(prices(shop)), articles(shop)) == (["cup-5"], [])


async def test_a_burst_of_webhooks_is_published_at_one_go(shop):
    await asyncio.to_thread(shop.source.fill)
    for goods in GOODS[:2]:
        shop.back.put(repriced(goods))
    for goods in GOODS[:2] * 100:
        headers, body = shop.back.webhook(goods.handle)
        shop.source.live.heed({name.lower(): value for name, value in headers.items()}, body)
    before, published = len(shop.back.requests), []
    with shop.source.keeping(lambda: published.append(prices(shop))):
        await eventually(lambda: published)
    assert (published[0]["cup-0"], published[0]["cup-1"]) == (6, 6)
    assert len(shop.back.requests) - before < 12
