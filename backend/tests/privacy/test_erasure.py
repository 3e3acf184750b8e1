import json

import pytest
from sqlalchemy import select

from deskhand.app.readings import FolderReadings
from deskhand.app.storage import Storage
from deskhand.gaps.tables import gaps
from deskhand.handoff.forwarding import set_reply_address
from deskhand.privacy import erasure
from deskhand.privacy.person import Whom
from tests.support.credentials import identity_token
from tests.support.deskhand import refusal, serving
from tests.support.handoffs import say, waiting
from tests.support.knowledge import read
from tests.support.order_shop import ORDERS, sign_in
from tests.support.personal import erase, found, tables_with
from tests.support.polling import eventually
from tests.support.process import command
from tests.support.shops import SECRET
from tests.support.staff import first_admin, member

HELD = {"text": "We have several good zqword lamps for you to look at today.", "hold_after": 6}


async def test_a_live_answer_is_ended_first_and_writes_nothing_after(site, database_url, llm):
    async with serving(
        site, identity_secret=SECRET, database_url=database_url, **llm.settings
    ) as host:
        admin, ana = await first_admin(host), await sign_in(host)
        llm.queue(HELD)
        async with ana.start("Which lamps do you sell? zqword") as stream:
            await llm.held()
            (await erase(admin, customerId="ana")).raise_for_status()
            await stream.to_the_end()
        await llm.hung_up()
        assert (await (await host.visitor()).ask("hello")).last["type"] == "RUN_FINISHED"
        assert await tables_with(host.deskhand.database, "zqword", ana.thread) == set()


async def test_only_whom_was_meant_is_erased(shop):
    admin, ana, other = shop.admin, await sign_in(shop), await sign_in(shop, "joana")
    guest = await shop.visitor()
    await guest.ask("Where is order 1001? I am joana@example.com")
    for shopper in (ana, other):
        await shopper.ask("Do you do gift wrapping?")
    await read(admin, "/gaps")
    for wildcard in ({"email": "%@example.com"}, {"customerId": "_na"}, {"customerId": "\0"}):
        assert (await found(admin, **wildcard))["conversations"] == []
    for unclear in ({}, {"email": "ana"}, {"email": " "}, {"email": "a@b", "threadId": "t"}):
        assert (await erase(admin, **unclear)).status_code in (400, 422)

    assert [c["id"] for c in (await found(admin, customerId="ana"))["conversations"]] == [
        ana.thread
    ]
    (await erase(admin, threadId=ana.thread)).raise_for_status()
    assert (await ana.get("/api/threads")).json()["threads"] == []
    assert (await found(admin, customerId="ana"))["orderFiles"]
    assert len((await found(admin, email="joana@example.com"))["conversations"]) == 2
    await read(admin, "/gaps")
    counts = select(gaps.c.conversations)
    assert await shop.deskhand.database.run(lambda db: db.scalars(counts).all()) == [1]

    agent = await member(shop)
    for path in ("search", "export"):
        assert refusal(await agent.post(f"/people/{path}", {"customerId": "ana"}))[0] == 403
    assert refusal(await erase(agent, customerId="ana")) == (403, "admins_only")


async def test_an_export_has_nothing_of_whoever_typed_or_shares_the_email(shop):
    await sign_in(shop)
    await shop.visitor(identity_token(id="cy", email="ana@example.com", name="Zqcy"))
    guest = await shop.visitor()
    await guest.ask("Do you sell lamps? A zqword for ana@example.com")
    exported = await shop.admin.post("/people/export", {"customerId": "ana"})
    [listed] = exported.json()["conversations"]
    assert (listed["id"], listed["tie"]) == (guest.thread, "typed")
    assert "zq" not in exported.text.lower()
    assert "zqword" in (await shop.admin.post("/people/export", {"threadId": guest.thread})).text


async def test_a_guest_who_proved_another_email_loses_only_the_mention(shop):
    database, guest = shop.deskhand.database, await shop.visitor()
    await guest.ask("Do you sell lamps? One is for ana@example.com")
    await database.run(set_reply_address, guest.thread, "joana@example.com")
    others = "joana@example.com, jo.ana@example.com and ana@example.com.br"
    await say(shop.admin, await waiting(shop, guest), f"We told {others}, and\nAna@example.com.")
    (await erase(shop.admin, email="ana@example.com")).raise_for_status()
    exported = await shop.admin.post("/people/export", {"email": "joana@example.com"})
    [kept] = exported.json()["conversations"]
    assert kept["messages"][-1]["text"] == f"We told {others}, and\n(erased)."


async def test_an_erased_order_does_not_come_back_as_a_last_good_version(site, database):
    readings = FolderReadings(site.folder, Storage(database, is_keeper=True), None)
    assert len(readings.current().orders.records) == 5
    await erasure.erase(database, Whom(email="ana@example.com"), None, drop_open=False)
    for spoiled in (ORDERS.replace("ana@example.com,processing", ","), "not a table"):
        (site.folder / "orders/orders.csv").write_text(spoiled.replace("ana@", "nobody@"))
        assert "ana@" not in repr(readings.current().orders.records)
        assert await tables_with(database, "ana@") == set()


@pytest.mark.sqlite
async def test_the_commands_ask_first_and_work_beside_the_server(site, tmp_path):
    async with serving(site, identity_secret=SECRET) as host:
        await first_admin(host)
        ana, file = await waiting(host, await sign_in(host)), tmp_path / "ana.json"
        whom = site.folder, "--customer", "ana"
        await command("people", "export", *whom, "--to", file)
        [conversation] = json.loads(file.read_text())["conversations"]
        assert conversation["messages"][0] == {"from": "user", "text": "I want to talk to a human"}
        assert file.stat().st_mode & 0o077 == 0

        declined = await command("people", "erase", *whom, "--drop-open", typed="n\n", fails=True)
        assert f"{ana.thread}  (signed in, OPEN with staff)" in declined
        refused = await command("people", "erase", *whom, typed="y\n", fails=True)
        assert ("--drop-open" in refused, "for good?" in refused) == (True, False)
        assert (await ana.get("/api/threads")).json()["threads"]

        await command("people", "erase", *whom, "--drop-open", typed="y\n")
        assert await tables_with(host.deskhand.database, "ana@", ana.thread) == set()
        await eventually(lambda: host.deskhand.turns.shop.orders.count == 1)
