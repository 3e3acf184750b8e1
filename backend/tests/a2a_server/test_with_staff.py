from types import SimpleNamespace

import pytest
from a2a.types import a2a_pb2 as a2a
from a2a.utils import errors

from deskhand.a2a_server.callers import Caller
from deskhand.conversations.runs import latest_run
from deskhand.identity.api_keys import authenticate_key, revoke_key
from deskhand.identity.customers import Customer
from tests.support.agents import calling, cards, reply, state
from tests.support.handoffs import do, say
from tests.support.order_shop import order_shop, order_site
from tests.support.staff import member


@pytest.fixture(scope="module")
async def shop(tmp_path_factory):
    async with order_shop(order_site(tmp_path_factory.mktemp("staffed"))) as host:
        host.dana = await member(host)
        yield host


async def chat_of(shop, ana, task):
    key = await shop.deskhand.database.run(authenticate_key, ana.key)
    thread = Caller(key, Customer(id="ana")).thread_id(task.context_id)
    return SimpleNamespace(thread=thread, key=key)


async def test_a_handoff_is_told_and_staffs_replies_can_be_listed(shop, ana):
    task = await ana.send("I want to talk to a human")
    (notice,) = cards(task, "handoff")
    assert (state(task), notice["status"], reply(task)) == ("completed", "waiting", notice["text"])
    chat = await chat_of(shop, ana, task)
    await say(shop.dana, chat, "Dana here.")
    await do(shop.dana, chat, "note", text="A private note")
    note = await shop.deskhand.database.run(latest_run, chat.thread)
    assert "has taken over" in reply(await ana.send("Hello?", context_id=task.context_id))
    listed = await ana.list(context_id=task.context_id, include_artifacts=True)
    (written,) = [task for task in listed.tasks if "Dana here." in reply(task)]
    assert written.artifacts[0].metadata["staffName"] == "Dana"
    assert (note.id in str(listed), "private" in str(listed)) == (False, False)
    with pytest.raises(errors.TaskNotFoundError):
        await ana.get(a2a.Task(id=f"{task.context_id}!{note.id}"))


async def test_staff_see_whose_chat_it_is(shop, ana):
    chat = await chat_of(shop, ana, await ana.send("hello"))
    assert "ana@example.com" in (await shop.dana.get(f"/threads/{chat.thread}")).text


async def test_a_takeover_cancels_an_offer(shop, ana):
    task = await ana.send("Cancel order 1001")
    subscriber = ana.subscribe(task)
    await subscriber.first()
    await do(shop.dana, await chat_of(shop, ana, task), "claim")
    assert state(await subscriber.until()) == "canceled"


async def test_a_subscriber_whose_key_is_revoked_hears_no_more(shop):
    async with calling(shop, customer="ana") as ana:
        task = await ana.send("Cancel order 1001")
        subscriber, chat = ana.subscribe(task), await chat_of(shop, ana, task)
        await subscriber.first()
        await shop.deskhand.database.run(revoke_key, chat.key.id)
        await do(shop.dana, chat, "claim")
        with pytest.raises(errors.InvalidRequestError, match="API key"):
            await subscriber.until()
