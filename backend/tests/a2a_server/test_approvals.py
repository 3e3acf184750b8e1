import pytest
from a2a.utils import errors

from deskhand.actions.store import staff_requests
from tests.support.agents import calling, cards, offer, reply, state
from tests.support.deskhand import serving
from tests.support.mail import mail_server
from tests.support.order_shop import order_shop, order_site

CANCEL = "Cancel order 1001"


def outcome(task):
    return state(task), [card["status"] for card in cards(task, "action")]


async def test_an_offer_outlasts_a_restart_and_is_approved_once(tmp_path):
    site = order_site(tmp_path)
    async with order_shop(site) as host, calling(host, customer="ana") as ana:
        task = await ana.stream(CANCEL).until()
    approval, _ = offer(task)["answers"]
    assert (state(task), offer(task)["orderId"]) == ("input_required", "1001")
    async with order_shop(site) as host, calling(host, ana.key, "ana") as ana:
        assert (await ana.get(task)).status == task.status
        done = await ana.send(approval, task_id=task.id, message_id="m2")
        assert (done.id, outcome(done)) == (task.id, ("completed", ["requested"]))
        assert await ana.send(approval, task_id=task.id, message_id="m2") == done
        with pytest.raises(errors.UnsupportedOperationError):
            await ana.send(approval, task_id=task.id)
        assert len(await host.deskhand.database.run(staff_requests)) == 1
        assert [listed.status for listed in (await ana.list()).tasks] == [done.status]


@pytest.mark.parametrize("typed", ["yes", "I approve", '{"approve": "ID"}'])
async def test_words_approve_nothing(shop, ana, typed):
    task = await ana.send(CANCEL)
    after = await ana.send(typed.replace("ID", offer(task)["id"]), task_id=task.id)
    assert (after.id, outcome(after)[1]) == (task.id, ["dropped"])
    assert await shop.deskhand.database.run(staff_requests) == []


async def test_a_decision_must_name_its_task_and_its_action(ana):
    task, other = await ana.send(CANCEL), await ana.send(CANCEL)
    approval = {"approve": offer(task)["id"]}
    for decision, ids in [
        (approval, {"context_id": task.context_id}),
        (approval, {"task_id": other.id}),
        (approval, {"task_id": task.id, "context_id": other.context_id}),
        (approval | {"decline": offer(task)["id"]}, {"task_id": task.id}),
        ({"approve": True}, {"task_id": task.id}),
    ]:
        with pytest.raises(errors.InvalidParamsError):
            await ana.send(decision, **ids)
    assert await ana.get(task) == task


async def test_a_subscriber_hears_of_the_decision(ana):
    task = await ana.send(CANCEL)
    subscriber = ana.subscribe(task)
    assert await subscriber.first() == task
    declined = await ana.stream({"decline": offer(task)["id"]}, task_id=task.id).until()
    assert outcome(await subscriber.until()) == outcome(declined) == ("completed", ["declined"])
    assert reply(subscriber.task) == reply(declined) != reply(task)
    with pytest.raises(errors.UnsupportedOperationError):
        await ana.subscribe(task).first()


async def test_cancelling_withdraws_the_offer(ana):
    task = await ana.send(CANCEL)
    assert outcome(await ana.cancel(task)) == ("canceled", ["declined"])
    assert state(await ana.get(task)) == "canceled"
    with pytest.raises(errors.TaskNotCancelableError):
        await ana.cancel(task)


async def test_a_new_task_in_the_context_cancels_the_waiting_one(ana):
    task = await ana.send(CANCEL)
    await ana.send("Do you have socks?", context_id=task.context_id)
    listed = (await ana.list(status="TASK_STATE_CANCELED")).tasks
    assert [(each.id, state(each)) for each in listed] == [(task.id, "canceled")]
    with pytest.raises(errors.UnsupportedOperationError):
        await ana.send({"approve": offer(task)["id"]}, task_id=task.id)


async def test_a_guest_is_offered_nothing_until_an_emailed_code_proves_them(tmp_path):
    async with (
        mail_server() as inbox,
        serving(order_site(tmp_path), **inbox.settings) as host,
        calling(host) as agent,
    ):
        asked = await agent.send(f"{CANCEL}, my email is ana@example.com")
        assert (state(asked), "six-digit code" in reply(asked)) == ("completed", True)
        task = await agent.send(inbox.code, context_id=asked.context_id)
        assert cards(await agent.send("Where is order 1002?"), "order") == []
        done = await agent.send({"approve": offer(task)["id"]}, task_id=task.id)
        assert outcome(done) == ("completed", ["requested"])
