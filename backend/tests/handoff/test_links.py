from uuid import uuid4

from deskhand.conversations import links
from tests.support.clocks import later
from tests.support.credentials import identity_token
from tests.support.deskhand import Shopper, refusal
from tests.support.handoffs import do, say, waiting, whole
from tests.support.order_shop import sign_in
from tests.support.replies import code_for, confirm, emailed, leave, reachable, token_in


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


async def following_the_link(host, inbox, shopper):
    await say(host.admin, shopper, "Hello")
    link = {"token": token_in(await emailed(inbox, shopper.email, "Hello"))}
    holder = await host.visitor()
    holder.thread = (await holder.post("/api/links", link)).json()["threadId"]
    return holder


async def test_a_link_lends_no_email_that_was_typed_in_its_thread(closed, inbox):
    guest = await closed.visitor()
    await guest.ask("Where is order 1002? ana@example.com")
    holder = await following_the_link(closed, inbox, await reachable(closed, inbox, guest))
    await do(closed.admin, guest, "resolve")
    for message in ("Where is order 1001?", "Where is order 1001? [EMAIL_1]"):
        assert not (await holder.ask(message)).activities("order")
    assert (await holder.ask("Where is order 1001? Ana@example.com")).activities("order")
    assert (await guest.ask("Where is order 1003?")).activities("order")


async def test_a_links_holder_need_not_retype_the_address_that_it_went_to(closed, inbox):
    guest = await closed.visitor()
    await guest.ask("Where is order 2001? bo@example.com")
    guest.email = "bo@example.com"
    await leave(await waiting(closed, guest), guest.email)
    await confirm(guest, code_for(inbox, guest.email))
    holder = await following_the_link(closed, inbox, guest)
    await do(closed.admin, guest, "resolve")
    assert (await holder.ask("Where is order 2001?")).activities("order")


async def test_a_links_holder_can_stop_the_emails_but_not_divert_them(closed, inbox):
    shopper = await reachable(closed, inbox)
    holder = await following_the_link(closed, inbox, shopper)
    assert refusal(await leave(holder, "mine@example.com")) == (403, "owner_only")

    holder.thread = str(uuid4())
    await leave(await waiting(closed, holder), "mine@example.com")
    holder.thread = shopper.thread
    diverted = await confirm(holder, code_for(inbox, "mine@example.com"))
    assert refusal(diverted) == (403, "owner_only")
    stopped = await closed.http.delete(
        f"/api/threads/{holder.thread}/email", headers=holder.headers
    )
    assert stopped.status_code == 204


async def test_a_new_address_ends_the_old_ones_links(closed, inbox):
    shopper = await reachable(closed, inbox)
    holder = await following_the_link(closed, inbox, shopper)
    await leave(shopper, "newer@example.com")
    await confirm(shopper, code_for(inbox, "newer@example.com"))
    assert (await holder.get("/api/threads")).json() == {"threads": []}


async def test_signing_in_keeps_what_a_link_opened(closed, inbox):
    holder = await following_the_link(closed, inbox, await reachable(closed, inbox))
    identity = identity_token(id="cy")
    token = (await holder.post("/api/visitors", {"identity": identity})).json()["token"]
    listed = (await Shopper(closed.http, token).get("/api/threads")).json()["threads"]
    assert [thread["id"] for thread in listed] == [holder.thread]
