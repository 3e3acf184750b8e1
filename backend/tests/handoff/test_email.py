import re
from datetime import UTC, datetime, timedelta
from uuid import uuid4

import pytest

from deskhand.conversations import links
from deskhand.handoff import forwarding
from tests.api.test_emailed_codes import later
from tests.support.deskhand import serving
from tests.support.handoffs import do, notice_where, refusal, say, waiting, whole
from tests.support.mail import mail_server
from tests.support.order_shop import order_site, sign_in
from tests.support.shops import SECRET
from tests.support.staff import first_admin
from tests.support.webhooks import webhook_receiver

ORIGIN = "https://help.shop.example"


def closed_now():
    day = (datetime.now(UTC) + timedelta(days=3)).strftime("%a")
    return f'[hours]\ntimezone = "UTC"\nopen = ["{day} 09:00-18:00"]\n'


@pytest.fixture(scope="module")
async def inbox():
    async with mail_server() as inbox:
        yield inbox


@pytest.fixture(scope="module")
async def closed(inbox, tmp_path_factory):
    top = f"{closed_now()}[handoff]\nunseen_minutes = 0"
    site = order_site(tmp_path_factory.mktemp("closed"), top=top)
    async with serving(site, identity_secret=SECRET, public_url=ORIGIN, **inbox.settings) as host:
        await first_admin(host)
        yield host


async def leave(shopper, email):
    path = f"/api/threads/{shopper.thread}/email"
    return await shopper.http.put(path, json={"email": email}, headers=shopper.headers)


def code_for(inbox, email):
    return re.search(r"\d{6}", inbox.to(email)[-1].get_content())[0]


async def confirm(shopper, code):
    return await shopper.post(f"/api/threads/{shopper.thread}/email/confirm", {"code": code})


async def reachable(host, inbox, email=None):
    shopper = await waiting(host)
    shopper.email = email or f"{uuid4().hex}@example.com"
    assert (await leave(shopper, shopper.email)).json() == {"confirmed": False}
    assert (await confirm(shopper, code_for(inbox, shopper.email))).status_code == 204
    return shopper


async def emailed(inbox, email, words):
    def texts():
        return [text for m in inbox.to(email) if words in (text := m.get_content())]

    return (await inbox.until(texts))[0]


async def a_round_later(host, inbox):
    """Whatever was due before has been sent once a later reply has."""
    other = await reachable(host, inbox)
    await say(host.admin, other, "A marker")
    await emailed(inbox, other.email, "A marker")


def token_in(text):
    return re.search(rf"{ORIGIN}/#conversation=(\S+)", text)[1]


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
    bo = await waiting(closed, await sign_in(closed, "bo"))
    assert (await leave(bo, "BO@example.com")).json() == {"confirmed": True}
    log = await whole(bo.follow())
    assert [(n["id"], n["email"]) for n in log.activities("handoff")][1:] == [
        (log.activities("handoff")[0]["id"], "b•••@example.com")
    ]
    assert inbox.to("bo@example.com") == []


async def test_a_reply_is_emailed_without_notes_and_its_link_opens_one_thread_once(closed, inbox):
    ana = await sign_in(closed)
    await ana.ask("hello")
    other_thread, ana.thread = ana.thread, str(uuid4())
    await leave(await waiting(closed, ana), "ana@example.com")
    await do(closed.admin, ana, "note", text="Private remark")
    await say(closed.admin, ana, "We found your parcel.")
    await do(closed.admin, ana, "resolve", notes="Private ending")
    text = await emailed(inbox, "ana@example.com", "Ada wrote:")
    assert "We found your parcel." in text
    assert "Private" not in text

    phone, thief, link = await closed.visitor(), await closed.visitor(), {"token": token_in(text)}
    for _ in range(2):
        assert (await phone.post("/api/links", link)).json() == {"threadId": ana.thread}
    assert refusal(await thief.post("/api/links", link)) == (404, "bad_link")
    phone.thread = ana.thread
    assert "We found your parcel." in (await whole(phone.follow())).text
    assert [t["id"] for t in (await phone.get("/api/threads")).json()["threads"]] == [ana.thread]
    assert (await phone.get(f"/api/threads/{other_thread}/events")).status_code == 404
    assert (await phone.get("/api/visitors/me")).json() == {"customer": None}
    assert (await phone.ask("Cancel order 1001")).action is None


async def test_a_link_and_what_it_opened_both_expire(closed, inbox, monkeypatch):
    shopper, phone = await reachable(closed, inbox), await closed.visitor()
    await say(closed.admin, shopper, "Hello")
    link = {"token": token_in(await emailed(inbox, shopper.email, "Hello"))}
    with monkeypatch.context() as patch:
        later(patch, links, 3 * 86_400)
        assert (await phone.post("/api/links", link)).status_code == 404
    assert (await phone.post("/api/links", link)).status_code == 200
    later(monkeypatch, links, 7 * 86_400)
    assert (await phone.get(f"/api/threads/{shopper.thread}/events")).status_code == 404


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
