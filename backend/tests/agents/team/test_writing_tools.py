"""What a tool that writes may say, before its form and after it."""

import pytest

from tests.support.order_shop import sign_in

JOIN = "I want to join the club"


@pytest.mark.parametrize(("key", "told"), [("barred", "You cannot join."), ("unlucky", "reach")])
async def test_a_check_that_refuses_or_fails_spares_the_shopper_the_form(club, key, told):
    run = await (await sign_in(club, key)).ask(JOIN)
    assert (run.action, told in run.text) == (None, True)


async def test_a_models_call_is_checked_too(modelled):
    modelled.llm.queue({"tool_calls": [{"name": "join_club"}]}, {"text": "Sorry, you cannot."})
    run = await (await sign_in(modelled, "barred")).ask("How does membership work?")
    assert run.action is None
    assert "You cannot join." in str(modelled.llm.requests[-1]["messages"])


async def test_a_tool_may_tell_of_its_own_deed(club):
    shopper = await sign_in(club, "returning")
    done = await shopper.approve((await shopper.ask(JOIN)).action)
    assert done.text == "I've cancelled your old membership."
