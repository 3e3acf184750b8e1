import asyncio

from tests.support.deskhand import refusal
from tests.support.handoffs import owners, whole
from tests.support.order_shop import sign_in
from tests.support.staff import member


async def requested(shopper, wish):
    card = (await shopper.approve((await shopper.ask(wish)).action)).action
    assert card["status"] == "requested"
    return card["id"]


async def rule(staff, action_id, status, note=""):
    return await staff.post(f"/requests/{action_id}", {"status": status, "note": note})


async def test_a_request_that_is_done_says_so_on_its_card_and_in_the_thread(shop):
    dana, ana = await member(shop), await sign_in(shop)
    action = await requested(ana, "Cancel order 1001")
    [listed] = (await dana.get("/requests")).json()
    assert (listed["title"], listed["email"]) == ("Cancel order 1001", "ana@example.com")
    assert (await dana.get("/inbox/overview")).json()["counts"]["requests"] == 1
    await rule(dana, action, "done", "Your refund is on its way.")
    seen = await whole(ana.follow())
    told = "Order 1001 has been cancelled. Your refund is on its way."
    assert (seen.action["status"], seen.action["note"]) == ("done", told)
    assert seen.text.endswith(told)
    assert set(owners(seen)) == {"bot"}
    assert (await dana.get("/requests")).json() == []
    assert (await ana.ask("Cancel order 1001")).action is None


async def test_turning_down_needs_a_reason_and_frees_the_order(shop):
    dana, ana = await member(shop), await sign_in(shop)
    action = await requested(ana, "Cancel order 1001")
    assert refusal(await rule(dana, action, "turned_down", " ")) == (422, "note_needed")
    await rule(dana, action, "turned_down", "It is already packed.")
    assert (await whole(ana.follow())).action["status"] == "turned_down"
    assert await requested(ana, "Cancel order 1001") != action
    draft = (await dana.get(f"/threads/{ana.thread}/test")).json()
    assert (draft["ending"], len(draft["case"]["data"])) == ("staff", 1)


async def test_turning_down_the_first_of_two_frees_only_its_items(shop):
    dana, ana = await member(shop), await sign_in(shop)
    one_pair = "Return 1 wool socks from order 1003"
    first, _second = await requested(ana, one_pair), await requested(ana, one_pair)
    await rule(dana, first, "turned_down", "They were worn.")
    await requested(ana, one_pair)
    await requested(ana, one_pair)
    assert (await ana.ask(one_pair)).action is None


async def test_a_request_is_decided_once_and_only_after_the_shopper_confirms(shop):
    dana, sam, ana = await member(shop), await member(shop, "Sam"), await sign_in(shop)
    action = await requested(ana, "Cancel order 1001")
    pending = (await ana.ask("Return the linen shirt from order 1003")).action
    assert refusal(await rule(dana, pending["id"], "done")) == (409, "request_decided")
    assert refusal(await rule(dana, "nothing", "done")) == (404, "request_not_found")
    both = await asyncio.gather(rule(dana, action, "done"), rule(sam, action, "turned_down", "No."))
    assert sorted(response.status_code for response in both) == [204, 409]
    assert (await ana.approve(pending)).action["status"] == "requested"


async def test_a_click_is_neither_quoted_to_staff_nor_taken_for_a_question(shop):
    dana, ana = await member(shop), await sign_in(shop)
    await requested(ana, "Cancel order 1001")
    await ana.ask("I want a human")
    await ana.ask("thanks")
    summary = (await dana.get(f"/threads/{ana.thread}")).json()["handoff"]["summary"]
    assert "They wrote: “Cancel order 1001”, “I want a human”." in summary
    suggestion = (await dana.post(f"/threads/{ana.thread}/suggestion")).json()
    assert suggestion["question"] == "Cancel order 1001"
