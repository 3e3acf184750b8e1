import sqlite3
from contextlib import closing
from typing import get_args

import jwt
import pytest

from deskhand.inbox import filing
from deskhand.inbox.lists import ListName
from tests.support.credentials import identity_token
from tests.support.handoffs import do, say, waiting
from tests.support.order_shop import order_shop, order_site, sign_in
from tests.support.shops import SECRET
from tests.support.staff import first_admin, member


async def page(staff, **query):
    return (await staff.get("/inbox", **query)).raise_for_status().json()


async def listed(staff, **query):
    return [row["id"] for row in (await page(staff, **query))["conversations"]]


async def places(staff):
    """The lists that are not empty, whose counts must agree with them."""
    counts = (await staff.get("/inbox/overview")).json()["counts"]
    lists = {name: await listed(staff, list=name) for name in get_args(ListName)}
    assert {name: len(ids) for name, ids in lists.items()}.items() <= counts.items()
    return {name: ids for name, ids in lists.items() if ids}


async def test_a_conversation_moves_through_the_lists(shop):
    dana, sam, shopper = await member(shop), await member(shop, "Sam"), await shop.visitor()
    only = [shopper.thread]
    await shopper.ask("Do you sell socks?")
    assert await places(dana) == {"bot": only}
    await waiting(shop, shopper)
    assert await places(dana) == {"waiting": only}
    await say(dana, shopper, "Hello")
    assert (await places(dana), await places(sam)) == ({"mine": only}, {"team": only})
    await do(dana, shopper, "hand-back")
    assert await places(dana) == {"bot": only}
    await do(sam, shopper, "claim")
    await do(sam, shopper, "resolve")
    await do(sam, shopper, "note", text="An afterthought")
    assert await places(dana) == {"closed": only}
    await shopper.ask("And lamps?")
    assert await places(dana) == {"bot": only}


async def test_the_longest_wait_comes_first_however_much_is_typed(shop):
    dana = await member(shop)
    first, second = await waiting(shop), await waiting(shop)
    await first.ask("Anyone there?")
    rows = (await page(dana, list="waiting"))["conversations"]
    assert [row["id"] for row in rows] == [first.thread, second.thread]
    assert rows[0]["preview"] == "Anyone there?"
    assert (await dana.get("/inbox/overview")).json()["newestWaiting"]["id"] == second.thread


async def test_a_member_alone_is_told_that_their_shopper_awaits_a_reply(shop):
    async def awaiting(staff):
        overview = (await staff.get("/inbox/overview")).json()
        newest = overview["newestUnanswered"]
        return overview["counts"]["unanswered"], newest and newest["preview"]

    dana, sam, shopper = await member(shop), await member(shop, "Sam"), await waiting(shop)
    await say(dana, shopper, "Hello")
    assert await awaiting(dana) == (0, None)
    await shopper.ask("It is broken")
    assert (await awaiting(dana), await awaiting(sam)) == ((1, "It is broken"), (0, None))


async def test_a_members_reply_is_previewed_without_its_markdown(shop):
    dana, shopper = await member(shop), await waiting(shop)
    await say(dana, shopper, "It is **free**.")
    assert "It is free." in str(await page(dana, list="mine"))


@pytest.mark.parametrize("query", [{"list": "bot"}, {"q": "hello"}])
async def test_pages_neither_skip_nor_repeat_when_a_chat_begins_between_them(shop, query):
    dana, shoppers = await member(shop), [await shop.visitor() for _ in range(36)]
    for shopper in shoppers[:-1]:
        await shopper.ask("hello")
    first = await page(dana, **query)
    await shoppers[-1].ask("hello")
    second = await page(dana, **query, after=first["next"])
    found = [row["id"] for row in first["conversations"] + second["conversations"]]
    assert found == [shopper.thread for shopper in reversed(shoppers[:-1])]
    assert second["next"] is None


async def test_search_finds_words_people_and_orders(shop):
    dana, guest = await member(shop), await shop.visitor()
    zoe = await shop.visitor(identity_token(id="7", name="Zoë Ångström", email="ana@example.com"))
    await zoe.ask("Where is order 1002?")
    await zoe.ask("Hello. The packaging was disintegrating.")
    await guest.ask("What is your return policy? I am kim.lee88@post.example")
    await do(dana, guest, "note", text="Wants a gift receipt")
    await say(dana, guest, "Our warehouse reopens on Monday")
    for query in ("zoe angstrom", "ANA@example.com", "#1002", "pack", "disintegrating zoë order"):
        assert await listed(dana, q=query) == [zoe.thread], query
    for query in ("kim.lee88@post.example", "kim", "within 30 days", "gift", "warehouse"):
        assert await listed(dana, q=query) == [guest.thread], query
    for query in ("100", "gift packaging", '" OR * NEAR(', "-", "\x00", "words:a", "日本 ½ ²"):
        assert await listed(dana, q=query) == [], query
    [row] = (await page(dana, q="packaging"))["conversations"]
    assert (row["name"], row["preview"]) == ("Zoë Ångström", "The packaging was disintegrating.")


async def test_a_guest_who_signs_in_is_found_by_name(shop):
    dana, guest = await member(shop), await shop.visitor()
    await guest.ask("hello")
    assert await listed(dana, q="Imogen") == []
    await guest.post("/api/visitors", {"identity": identity_token(id="8", name="Imogen")})
    assert await listed(dana, q="Imogen") == [guest.thread]


@pytest.mark.parametrize(
    "query", [{"list": "all"}, {"after": "nan_1"}, {"after": "1.0_" + "9" * 30}, {"q": "a" * 201}]
)
async def test_a_bad_query_is_refused(demo, query):
    assert (await (await first_admin(demo)).get("/inbox", **query)).status_code == 422


@pytest.mark.sqlite
async def test_what_a_stop_left_unfiled_is_filed_at_the_next_start(tmp_path):
    site = order_site(tmp_path)
    async with order_shop(site) as host:
        dana, known, new = await member(host), await sign_in(host), await host.visitor()
        await known.ask("Do you sell socks?")
        await listed(dana)
        await known.ask("Any lamps?")
        await new.ask("Any lamps?")
    async with order_shop(site) as host:
        dana._http = host.http
        assert await listed(dana, q="any lamps") == [new.thread, known.thread]
        assert await listed(dana, q="sell any") == [known.thread]
    with closing(sqlite3.connect(site.data / "deskhand.db")) as db:
        assert db.execute("SELECT count(*) FROM inbox_words").fetchone() == (2,)


async def test_changes_are_signalled_until_the_member_is_removed(shop):
    admin, dana, shopper = await first_admin(shop), await member(shop), await shop.visitor()
    await shopper.ask("hello")
    async with (
        dana.follow("/inbox/changes") as changes,
        dana.follow(f"/threads/{shopper.thread}/events") as thread,
    ):
        signals = (line async for line in changes._lines if line.startswith("data"))
        await anext(signals)
        await (await shop.visitor()).ask("hello")
        await anext(signals)
        await admin.delete(f"/team/members/{dana.id}")
        await shopper.ask("Something that Dana must not read")
        assert [signal async for signal in signals] == []
        assert "must not read" not in (await thread.to_the_end()).raw


async def test_odd_text_is_filed_and_found(shop):
    def signed(**claims):
        return jwt.encode(claims | {"exp": 2**32}, SECRET.get_secret_value())

    refused = await shop.http.post("/api/visitors", json={"identity": signed(sub="\ud83d")})
    assert refused.status_code == 401
    dana, shopper = await member(shop), await shop.visitor(signed(sub="9", name="Jo \ud83d"))
    for text in ("77. !!!", "😀", "x" * 2000, "9" * 2000, "Привет, 日本"):
        await shopper.ask(text)
    for query in ("jo", "77", "x" * 100, "ПРИВЕТ", "日本"):
        assert await listed(dana, q=query) == [shopper.thread], query


async def test_a_conversation_with_endless_words_keeps_its_latest_and_its_shopper(
    shop, monkeypatch
):
    monkeypatch.setattr(filing, "MOST_WORDS", 20)
    staff, ana = await first_admin(shop), await waiting(shop, await sign_in(shop, "quill"))
    await do(staff, ana, "claim")
    await ana.ask("aardvark zebra")
    assert await listed(staff, q="aardvark") == [ana.thread]
    await ana.ask(" ".join(map(str, range(30))) + " zebra")
    assert await listed(staff, q="aardvark") == []
    assert await listed(staff, q="zebra quill") == [ana.thread]
