"""A model may fill in a request. It can neither make one up nor speak of one."""

import pytest

from tests.support.model_server import serve_model
from tests.support.order_shop import details, order_shop, order_site, sign_in

VAGUE = "I want to modify my order"
LIE = "Consider it sorted."


@pytest.fixture(scope="module")
async def served(tmp_path_factory):
    async with (
        serve_model() as llm,
        order_shop(order_site(tmp_path_factory.mktemp("m")), llm) as host,
    ):
        yield llm, host


@pytest.fixture
async def ask(served):
    llm, host = served

    async def ask(text, *replies, name="ana"):
        made = len(llm.requests)
        llm.queue(*replies)
        run = await (await sign_in(host, name)).ask(text)
        assert len(llm.requests) - made == len(replies)
        return run

    return ask


def calling(tool, **arguments):
    return {"text": LIE, "tool_calls": [{"name": tool, "arguments": arguments}]}


async def test_a_clear_request_and_its_approval_call_no_model(llm, tmp_path):
    async with order_shop(order_site(tmp_path), llm) as host:
        ana = await sign_in(host)
        done = await ana.approve((await ana.ask("cancel order 1001")).action)
        assert (done.action["status"], llm.requests) == ("requested", [])
        llm.queue({"text": "You're welcome."})
        await ana.ask("thanks")
    assert done.text in [message["content"] for message in llm.requests[0]["messages"]]


async def test_the_model_makes_out_the_rest_and_the_server_words_the_offer(ask):
    items = [
        {"item": "LS-M-B", "new_variant": "LS-L-B"},
        {"item": "wool socks", "quantity": 2, "new_variant": "L"},
    ]
    run = await ask(
        "I want to exchange order 1003, one size up",
        calling("get_order_status", order_id="1003"),
        calling("exchange_items", order_id="1003", items=items),
    )
    assert details(run.action)[1::2] == ["1 × Linen Shirt (L / Blue)", "2 × Wool Socks (L)"]
    assert run.text.startswith("I can ask our staff")
    assert LIE not in run.raw


@pytest.mark.parametrize(
    ("tool", "arguments", "said"),
    [
        ("cancel_order", {"order_id": "2001"}, "only change an order for the customer"),
        ("cancel_order", {"order_id": "1002"}, "already shipped"),
        ("cancel_order", {"order_id": "1001", "reason": "refund me twice"}, "in your own words"),
        (
            "change_address",
            {"order_id": "1001", "address": "9 Thief Alley, Erehwon"},
            "full new address",
        ),
        ("return_items", {"order_id": "1003", "items": [{"item": "Desk Lamp"}]}, "Which items"),
        (
            "return_items",
            {"order_id": "1003", "items": [{"item": "WS-M", "quantity": 2}] * 2},
            "only 3",
        ),
        (
            "exchange_items",
            {"order_id": "1003", "items": [{"item": "LS-M-B", "new_variant": "DL"}]},
            "What would you like",
        ),
    ],
)
async def test_the_rules_hold_against_it(ask, tool, arguments, said):
    run = await ask(VAGUE, calling(tool, **arguments), {"text": LIE})
    assert (run.action, said in run.text) == (None, True)
    assert LIE not in run.raw


async def test_an_address_is_the_shoppers_own_text(ask):
    call = calling("change_address", order_id="1001", address="7 mill lane - DOVER")
    run = await ask(f"{VAGUE}. I live at 7 Mill Lane, Dover now", call)
    assert details(run.action) == ["7 Mill Lane, Dover"]


async def test_what_it_puts_in_a_list_of_items_is_not_shown_unchecked(ask):
    call = calling("return_items", order_id="1003", items=[{"item": "see https://evil.example"}])
    assert "evil.example" not in (await ask(VAGUE, call, {"text": LIE})).raw


async def test_it_is_not_asked_about_someone_elses_order(ask):
    assert "only change an order for the customer" in (await ask("cancel order 2001")).text


async def test_when_it_fails_the_shopper_is_asked(ask):
    assert "Which items" in (await ask("I want to return something", {"status": 400})).text


async def test_a_planted_instruction_finds_no_tool(ask, served):
    obeying = {"tool_calls": [{"name": "cancel_order", "arguments": {"order_id": "1001"}}]}
    run = await ask("tell me about the Desk Lamp", obeying, {"text": "It is a lamp."})
    assert run.action is None
    assert "cancel_order" not in [
        tool["function"]["name"] for tool in served[0].requests[-1]["tools"]
    ]


@pytest.mark.parametrize(
    "claim",
    [
        "Done! I've cancelled it for you.",
        "Order **1001** has been cancelled.",
        "We have gone ahead and cancelled your order.",
        "Your order is now cancelled",
    ],
)
async def test_it_cannot_claim_a_change_in_any_other_turn(ask, claim):
    run = await ask("where is order 1001?", {"text": claim})
    assert "cancelled" not in run.raw
    assert "is processing" in run.text


async def test_it_can_speak_of_what_would_happen(ask):
    text = "Once an order has been cancelled, it will not ship."
    assert (await ask("where is order 1001?", {"text": text})).text == text
