"""Several statements in one message. The expectations are model-labelled."""

import pytest


@pytest.mark.parametrize(
    "message",
    [
        "I need a tent and my order hasn't arrived",
        "My order is late. I'm looking for a tent.",
        "my parcel hasn't come, I want a tent",
    ],
)
async def test_those_for_different_specialists_are_each_answered(shopper, message):
    run = await shopper.ask(message)
    assert run.ids_in("products") == ["P001", "P008"]
    assert "order number" in run.text


@pytest.mark.parametrize(
    "message",
    [
        "I need a jacket. I'm going hiking in the rain.",
        "My order came yesterday. The tent is faulty.",
        "My tent is faulty. The order number is ORD-1001.",
        "I need the jacket by Friday, my order hasn't shipped",
        "I don't want the tent any more, I want to know where my order is",
        "My tent broke and I want a new tent",
        "My order is late. This is ridiculous.",
    ],
)
async def test_one_that_explains_another_stays_with_it(shopper, message):
    assert "\n\n" not in (await shopper.ask(message)).text
