"""Starting, restarting and checking a business that has a live shop."""

import json

import pytest

from deskhand.app.checking import problems_in, records_in
from deskhand.app.following import following
from deskhand.app.storage import command_storage
from deskhand.app.syncing import open_shop
from deskhand.business.environment import Environment
from deskhand.commerce.live.store import read_progress, save_progress
from deskhand.kit.errors import SetupError
from tests.support.deskhand import serving
from tests.support.polling import eventually
from tests.support.process import deskhand
from tests.support.staff import first_admin
from tests.support.stocked_shops import FAKES, LONG_AGO, fill, keys_of, live_site

EXPORT = "product_id,name,price\ndesk-lamp,Desk Lamp,11\ngift-card,Gift Card,50\n"
ARTICLES = '[{"id": "care", "title": "Care", "content": "Wash linen cold."}]'


@pytest.fixture(params=FAKES)
def platform(request):
    with FAKES[request.param]() as back:
        fill(back)
        yield request.param, back


async def troubled(admin):
    """The console's row for the shop, once it has a problem."""

    async def with_problems():
        files = (await admin.get("/knowledge/files")).json()["page"]["items"]
        return [file for file in files if file["isFetched"] and file["problems"]["total"]]

    return (await eventually(with_problems))[0]


def checked(site, back, monkeypatch, **variables):
    for name, value in (back.environment | variables).items():
        monkeypatch.setenv(name, value)
    records = records_in(site.folder, None)
    return records, " ".join(problems_in(site.folder, None, records))


async def test_a_restart_serves_at_once_beside_the_files_though_the_shop_is_down(
    platform, tmp_path
):
    _, back = platform
    site = live_site(tmp_path, *platform, catalog=EXPORT, articles=ARTICLES)
    back.down_after = 0
    with pytest.raises(SetupError, match=r"could not be read.*503"):
        async with serving(site, **keys_of(back)):
            pass
    back.down_after = None
    async with serving(site, **keys_of(back)) as host:
        first = host.deskhand.turns.shop
    back.down_after = 0
    async with serving(site, **keys_of(back)) as host:
        shop = host.deskhand.turns.shop
        assert "$30.00" in (await (await host.visitor()).ask("How much is the Desk Lamp?")).text
        connection = await troubled(await first_admin(host))
    assert {*shop.catalog.products} == {"linen-shirt", "desk-lamp", "gift-card"}
    assert (shop.catalog.products, {*shop.help.articles}) == (
        first.catalog.products,
        {"returns", "care"},
    )
    assert (connection["count"], bool(connection["modified"])) == (2, True)
    assert "the last sync failed" in connection["problems"]["first"][0]


def test_check_counts_the_shops_records_and_names_what_is_missing(platform, tmp_path, monkeypatch):
    name, back = platform
    site = live_site(tmp_path, *platform, top='pinned = ["returns"]')
    records, problems = checked(site, back, monkeypatch)
    assert (len(records.products.records), len(records.articles.records), problems) == (2, 1, "")
    back.deny_orders()
    assert ("read_orders" if name == "shopify" else "orders") in checked(site, back, monkeypatch)[1]
    unset = checked(site, back, monkeypatch, DESKHAND_SHOP_SECRET="")[1]
    assert "DESKHAND_SHOP_SECRET" in unset
    assert not site.data.exists()


def test_check_asks_for_a_shops_keys_and_not_for_files(tmp_path):
    with FAKES["woocommerce"]() as back:
        site = live_site(tmp_path, "woocommerce", back)
        said = deskhand("check", site.folder).stdout
    assert "DESKHAND_SHOP_KEY" in said
    assert "catalog/" not in said


def test_check_names_what_the_shop_makes_wrong_in_the_folder(platform, tmp_path, monkeypatch):
    orders = "order_id,email,status\n1,a@example.com,shipped\n"
    site = live_site(tmp_path, *platform, top='currency = "EUR"', orders=orders)
    _, problems = checked(site, platform[1], monkeypatch)
    assert "in USD, but deskhand.toml says EUR" in problems
    assert "orders/ is not used" in problems


async def test_an_mcp_server_with_no_web_server_brings_an_old_copy_up_to_date(tmp_path):
    with FAKES["woocommerce"]() as back:
        fill(back)
        site, settings = live_site(tmp_path, "woocommerce", back), keys_of(back)
        variables = Environment.model_construct(**settings)
        with open_shop(site, variables), command_storage(site, variables) as storage:
            address = site.business.shop.address
            progress = storage.database.run_now(read_progress, address)
            progress.synced_at = LONG_AGO
            storage.database.run_now(save_progress, address, progress)
        back.delete("desk-lamp")
        with following(site, variables) as follower:
            await eventually(follower.current, lambda s: "desk-lamp" not in s.catalog.products)
            assert list((await follower.current()).catalog.products) == ["linen-shirt"]


def test_search_reads_the_shop_with_no_server(tmp_path):
    with FAKES["woocommerce"]() as back:
        fill(back)
        live_site(tmp_path, "woocommerce", back)
        found = deskhand(
            "search", tmp_path, "--in", "products", "--json", "lamp", **back.environment
        )
    assert json.loads(found.stdout)["results"][0]["id"] == "desk-lamp", found.stderr
