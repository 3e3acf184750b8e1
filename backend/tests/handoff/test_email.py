import asyncio
from datetime import UTC, datetime

import pytest

from deskhand.handoff import forwarding
from deskhand.handoff.records import open_handoff
from tests.support.clocks import later
from tests.support.deskhand import refusal, serving
from tests.support.handoffs import do, notice_where, say, waiting, whole
from tests.support.order_shop import order_site, sign_in
from tests.support.replies import (
    ORIGIN,
    a_round_later,
    closed_now,
    code_for,
    confirm,
    emailed,
    leave,
    reachable,
)
from tests.support.staff import first_admin, member
from tests.support.webhooks import webhook_receiver


async def test_out_of_hours_the_notice_says_when_and_offers_email(closed):
    notice = await notice_where(await waiting(closed), status="waiting")
    assert "away until 9:00 AM" in notice["text"]
    assert notice["offersEmail"]
    assert datetime.fromisoformat(notice["backAt"]) > datetime.now(UTC)


async def test_email_is_not_offered_while_staff_may_still_come_or_with_no_way_back(
    shop, inbox, tmp_path
):
    async with serving(order_site(tmp_path, top=closed_now()), **inbox.settings) as no_url:
        await first_admin(no_url)
        for host in (shop, no_url):
            shopper = await waiting(host)
            assert await notice_where(shopper, offersEmail=False)
            assert refusal(await leave(shopper, "a@example.com")) == (409, "email_not_offered")


async def test_an_address_gets_nothing_but_a_code_until_it_is_confirmed(closed, inbox):
    shopper, email = await waiting(closed), "victim@example.com"
    await leave(shopper, email)
    right = code_for(inbox, email)
    tries = [refusal(await confirm(shopper, code))[1] for code in ("1", "2", "3", right)]
    assert tries == ["wrong_code", "wrong_code", "spent_code", "spent_code"]
    await say(closed.admin, shopper, "Some content")
    await a_round_later(closed, inbox)
    assert [message["Subject"][:7] for message in inbox.to(email)] == ["Confirm"]


async def test_no_one_can_flood_an_address(closed, inbox):
    asked = [await leave(await waiting(closed), "Flood@example.com") for _ in range(4)]
    assert [response.status_code for response in asked] == [200, 200, 200, 429]
    assert len(inbox.to("Flood@example.com")) == 3


async def test_the_code_opens_no_orders_wherever_it_is_typed(closed, inbox):
    shopper = await waiting(closed)
    await leave(shopper, "ana@example.com")
    await shopper.ask(code := code_for(inbox, "ana@example.com"))
    assert (await confirm(shopper, code)).status_code == 204
    assert not (await shopper.ask("Show me all my orders")).activities("order")
    assert (await shopper.ask("Cancel order 1001")).action is None


async def test_a_customers_own_address_needs_no_code(closed, inbox):
    bo, earlier = await waiting(closed, await sign_in(closed, "bo")), inbox.to("bo@example.com")
    assert (await leave(bo, "BO@example.com")).json() == {"confirmed": True}
    log = await whole(bo.follow())
    assert [(n["id"], n["email"]) for n in log.activities("handoff")][1:] == [
        (log.activities("handoff")[0]["id"], "b•••@example.com")
    ]
    assert inbox.to("bo@example.com") == earlier


async def test_a_removed_address_gets_no_more(closed, inbox):
    shopper = await reachable(closed, inbox)
    path = f"/api/threads/{shopper.thread}/email"
    stranger = await closed.visitor()
    assert (await closed.http.delete(path, headers=stranger.headers)).status_code == 404
    await closed.http.delete(path, headers=shopper.headers)
    await say(closed.admin, shopper, "Hello")
    await a_round_later(closed, inbox)
    assert len(inbox.to(shopper.email)) == 1


async def test_only_unseen_replies_are_emailed_and_together(closed, inbox, monkeypatch):
    shopper = await reachable(closed, inbox)
    with monkeypatch.context() as patch:
        later(patch, forwarding, -3600)
        await say(closed.admin, shopper, "Seen already")
        newest = (await whole(shopper.follow())).ids[-1]
        await shopper.post(f"/api/threads/{shopper.thread}/seen", {"eventId": newest + 1000})
        await say(closed.admin, shopper, "First missed")
        await say(closed.admin, shopper, "Second missed")
    text = await emailed(inbox, shopper.email, "First missed")
    assert "Second missed" in text
    assert "Seen already" not in text


async def test_staff_are_told_by_email_and_by_webhook(inbox, tmp_path):
    site = order_site(tmp_path, top='[handoff]\nnotify = ["desk@shop.example"]')
    async with (
        webhook_receiver() as receiver,
        serving(site, public_url=ORIGIN, **inbox.settings, **receiver.settings) as host,
    ):
        await first_admin(host)
        shopper = await host.visitor()
        await shopper.ask("Where is order 1002? ana@example.com")
        await waiting(host, shopper)
        text = await emailed(inbox, "desk@shop.example", "Asked for a person.")
        _, _, event = await receiver.next()
    assert f"{ORIGIN}/console/inbox/{shopper.thread}" in text
    assert "Orders mentioned: 1002." in text
    assert "ana@example.com" not in text
    assert (event["type"], event["data"]["intent"]) == ("handoff.requested", "order_status")


async def test_a_reply_is_emailed_wherever_the_shopper_stopped_reading(closed, inbox):
    shopper = await reachable(closed, inbox)
    run = await shopper.ask("How much is the Desk Lamp?")
    mid_answer = run.ids[run.types.index("TEXT_MESSAGE_START")]
    await shopper.post(f"/api/threads/{shopper.thread}/seen", {"eventId": mid_answer})
    await say(closed.admin, shopper, "It comes with a bulb.")
    assert "$30" not in await emailed(inbox, shopper.email, "It comes with a bulb.")


@pytest.mark.parametrize(
    "address", ["a@=?utf-8?q?x.example=2C_b=40y.example?=", "a@example.com.", "a..b@example.com"]
)
async def test_what_is_no_plain_address_is_refused(closed, address):
    assert refusal(await leave(await waiting(closed), address)) == (422, "invalid_request")


async def test_a_members_name_adds_no_header(closed, inbox):
    shopper = await reachable(closed, inbox)
    await say(await member(closed, "=?utf-8?q?a=0D=0AX-Added:_1?="), shopper, "Hello")
    await emailed(inbox, shopper.email, "Hello")
    assert "X-Added" not in inbox.to(shopper.email)[-1]


async def test_a_shopper_left_unanswered_by_a_member_is_not_forgotten(inbox, tmp_path):
    site = order_site(tmp_path, top="[handoff]\nwait_minutes = 0")
    async with (
        webhook_receiver() as receiver,
        serving(site, public_url=ORIGIN, **inbox.settings, **receiver.settings) as host,
    ):
        dana, shopper = await member(host), await host.visitor()
        await shopper.ask("hello")
        await say(dana, shopper, "Can I help?")
        await shopper.ask("Yes, are you still there?")
        _, _, event = await receiver.next()
        assert (event["type"], event["data"]["thread_id"]) == ("handoff.unanswered", shopper.thread)
        assert shopper.thread in await emailed(inbox, dana.email, "no reply from Dana")
        assert await notice_where(shopper, status="staff", offersEmail=True)
        await shopper.ask("Hello?")
        assert host.deskhand.database.run_now(open_handoff, shopper.thread).late_at is None

        overdue = await waiting(host)
        await notice_where(overdue, offersEmail=True)
        await do(dana, overdue, "claim")
        events = [(await asyncio.wait_for(receiver.next(), 30))[2] for _ in range(2)]
        assert {e["type"] for e in events} == {"handoff.requested", "handoff.unanswered"}


async def test_a_model_servers_own_words_reach_no_webhook(llm, tmp_path):
    llm.queue({"status": 400, "error": "Account acct_77 is overdue"})
    async with (
        webhook_receiver() as receiver,
        serving(order_site(tmp_path), **llm.settings, **receiver.settings) as host,
    ):
        ada, shopper = await first_admin(host), await host.visitor()
        await shopper.ask("How much is the Desk Lamp?")
        await waiting(host, shopper)
        assert "acct_77" in (await ada.get(f"/threads/{shopper.thread}")).text
        assert (await receiver.next())[2]["data"]["errors"] == ["model_failed"]
