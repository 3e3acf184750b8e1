"""Background work is done by one replica, reaches all, and moves to a survivor."""

import asyncio
from contextlib import AsyncExitStack
from dataclasses import replace

from deskhand.kit.outbox import outbox
from tests.support.deskhand import TERMINAL, refusal
from tests.support.handoffs import waiting, whole
from tests.support.knowledge import opened, read, save, told, upload, write
from tests.support.mail import mail_server
from tests.support.order_shop import order_site
from tests.support.polling import eventually
from tests.support.replicas import at, replica
from tests.support.shops import write_shop
from tests.support.staff import PASSWORD, Browser, first_admin
from tests.support.stocked_shops import FAKES, LAMP, fill, keys_of, live_site
from tests.support.web_site import page, web_site
from tests.support.webhooks import webhook_receiver

QUICK = {"replica_timeout": 4}


async def comes_to_say(host, question, words):
    await eventually(lambda: told(host, question), lambda run: words in run.text)


async def test_alerts_and_clocks_run_once_and_move_to_a_survivor(postgres_url, tmp_path):
    async def is_all_sent():
        return not await b.deskhand.database.run(lambda db: db.execute(outbox.select()).all())

    site = order_site(tmp_path, top="[handoff]\nwait_minutes = 0.01")
    async with mail_server() as inbox, webhook_receiver() as hook, AsyncExitStack() as first:
        settings = inbox.settings | hook.settings | QUICK
        a = await first.enter_async_context(replica(site, postgres_url, **settings))
        async with replica(site, postgres_url, **settings) as b:
            ada = await first_admin(a)
            shoppers = [await waiting(host) for host in (a, b, a, b)]
            await eventually(is_all_sent)
            await first.aclose()
            shoppers.append(await waiting(b))
            for shopper in shoppers:
                async with at(b, shopper).follow() as stream:
                    await stream.until(*TERMINAL)
                    await stream.until(*TERMINAL)
            await eventually(is_all_sent)
            logs = [await whole(at(b, shopper).follow()) for shopper in shoppers]
    assert (len(inbox.to(ada.email)), hook.calls.qsize()) == (5, 5)
    assert [len(log.activities("handoff")) for log in logs] == [2] * 5


async def test_the_first_admin_may_use_any_replicas_link_but_only_one(cluster):
    details = {"name": "Eve", "email": "eve@shop.example", "password": PASSWORD}
    cluster.b.admin = at(cluster.b, await first_admin(cluster.a))
    late = await Browser(cluster.b).join(cluster.b.deskhand.first_admin_token, **details)
    assert refusal(late) == (404, "bad_link")


async def test_what_staff_teach_one_replica_all_know(postgres_url, tmp_path):
    site = order_site(tmp_path)
    async with replica(site, postgres_url) as a, replica(site, postgres_url) as b:
        ada = await first_admin(a)
        for host in a, b:
            await told(host, "Do you do gift wrapping?")
        lists = await eventually(
            lambda: asyncio.gather(*(read(at(host, ada), "/gaps") for host in (a, b))),
            lambda both: all(each["isComplete"] for each in both),
        )
        for each in lists:
            assert [gap["conversations"] for gap in each["page"]["items"]] == [2]

        key = (await write(ada, "Gift wrapping", "Gift wrapping costs $4."))["id"]
        await comes_to_say(b, "Do you do gift wrapping?", "$4")
        await save(at(b, ada), await opened(at(b, ada), key), "Gift wrapping costs $5.")
        assert (await opened(ada, key))["text"]["content"] == "Gift wrapping costs $5."

        await upload(at(b, ada), "catalog", "more.csv", b"id,name,price\n9,Glass Vase,17\n")
        await comes_to_say(a, "Got any vases?", "$17.00")


async def test_a_shop_is_synced_by_one_and_its_webhook_may_reach_any(postgres_url, tmp_path):
    def reprice(price):
        back.put(replace(LAMP, variants=(replace(LAMP.variants[0], price=price),)))

    async def costs(host, price):
        turns = host.deskhand.turns
        await eventually(lambda: turns.shop.catalog.products[LAMP.handle].prices[0] == price)

    with FAKES["woocommerce"]() as back:
        fill(back)
        site, settings = live_site(tmp_path, "woocommerce", back), keys_of(back) | QUICK
        async with AsyncExitStack() as first:
            a = await first.enter_async_context(replica(site, postgres_url, **settings))
            asked = len(back.requests)
            async with replica(site, postgres_url, **settings) as b:
                reprice("31.00")
                headers, body = back.webhook(LAMP.handle)
                await b.http.post("/api/shop/webhook", headers=headers, content=body)
                await costs(a, 31)
                await costs(b, 31)
                assert len(back.requests) - asked < asked
                reprice("32.00")
                await first.aclose()
                await costs(b, 32)


async def test_a_help_site_is_fetched_by_one_for_all(postgres_url, tmp_path):
    with web_site() as web:
        web.publish({"/help/gifts": page("Gift wrapping", "Gift wrapping costs $4.")})
        web.open.clear()
        site = write_shop(tmp_path, f'[[help_sites]]\nsitemap = "{web.url}/sitemap.xml"')
        async with replica(site, postgres_url), replica(site, postgres_url) as b:
            web.open.set()
            await eventually(lambda: b.deskhand.turns.shop.help.articles)
    assert web.paths.count("/help/gifts") == 1
