"""Specialists with language models of their own."""

import asyncio

from tests.support.deskhand import TERMINAL
from tests.support.order_shop import sign_in

BOTH = "How many points do I have? When can you sharpen my blade?"
CLUB, WORKSHOP = "Your part: The loyalty club", "Your part: Knife sharpening"


def tools_in(request):
    return {tool["function"]["name"] for tool in request["tools"]}


async def test_a_specialist_has_its_own_model_instructions_and_tools(modelled):
    modelled.llm.queue({"text": "That makes 1250 points."})
    run = await (await sign_in(modelled, "member")).ask("How many points do I have?")
    [request] = modelled.llm.requests
    assert request["model"] == "small"
    assert "copper tier" in request["messages"][0]["content"]
    assert tools_in(request) == {"points", "voucher_worth", "join_club", "search_knowledge_base"}
    assert "caller" not in str(request["tools"])
    assert run.text == "That makes 1250 points."


async def test_their_models_run_at_once_and_the_reply_keeps_the_questions_order(modelled):
    llm = modelled.llm
    llm.queue(
        {"when": CLUB, "text": "You are at 1250 points now.", "hold_after": 3},
        {"when": WORKSHOP, "text": "Come by on Tuesday.", "hold_after": 0},
    )
    async with (await sign_in(modelled, "member")).start(BOTH) as stream:
        await stream.until("TEXT_MESSAGE_CONTENT")
        await llm.held(2)
        llm.release()
        run = await stream.until(*TERMINAL)
    assert run.text == "You are at 1250 points now.\n\nCome by on Tuesday."
    assert len(run.of("TEXT_MESSAGE_START")) == 1
    assert [event["name"] for event in run.of("SUBAGENT_STARTED")] == ["club", "workshop"]
    assert {(u["model"], u["inputTokens"]) for u in run.last["usage"]} == {
        ("small", 10),
        ("large", 10),
    }
    [note] = [r["messages"][1]["content"] for r in llm.requests if r["model"] == "large"]
    assert note.startswith(BOTH)
    assert note.endswith('"When can you sharpen my blade?")')


async def test_a_call_by_the_second_does_not_cut_the_first_short(modelled):
    llm, call = modelled.llm, {"name": "free_slot"}
    llm.queue(
        {"when": CLUB, "text": "Your balance is fine, at 1250 points.", "hold_after": 3},
        {"when": WORKSHOP, "text": "Let me look.", "tool_calls": [call], "interval": 0.02},
        {"when": WORKSHOP, "text": "Come by on Tuesday.", "hold_after": 0},
    )
    async with (await sign_in(modelled, "member")).start(BOTH) as stream:
        await llm.held(2)
        llm.release()
        run = await stream.until(*TERMINAL)
    assert run.text == "Your balance is fine, at 1250 points.\n\nCome by on Tuesday."
    assert len(run.of("TEXT_MESSAGE_START")) == 1
    assert {u["model"]: u["inputTokens"] for u in run.last["usage"]} == {"small": 10, "large": 20}


async def test_a_second_action_is_put_off_whichever_engine_offers_it(club, modelled):
    modelled.llm.queue({"when": WORKSHOP, "tool_calls": [{"name": "send_courier"}]})
    for host, second in (
        (club, "Can you send a courier"),
        (modelled, "When can you sharpen my blade"),
    ):
        shopper = await sign_in(host, "member")
        run = await shopper.ask(f"Can you sign me up as a member? {second}?")
        assert len(run.activities("action")) == 1
        assert run.text.endswith("ask for the other when this one is settled.")


async def test_one_that_lies_or_fails_is_replaced_by_its_records_alone(modelled):
    shopper = await sign_in(modelled, "member")
    modelled.llm.queue(
        {"when": CLUB, "text": "You are at 1250 points."},
        {"when": WORKSHOP, "text": "It costs $77."},
    )
    run = await shopper.ask(BOTH)
    assert run.text == "You are at 1250 points.\n\nThe next free slot is on Tuesday."
    assert "$77" not in run.raw
    assert [verdict for _, _, verdict in run.verdicts] == ["blocked"]
    modelled.llm.queue({"when": CLUB, "status": 400}, {"when": WORKSHOP, "text": "Try Tuesday."})
    assert (await shopper.ask(BOTH)).text == "You have 1250 points.\n\nTry Tuesday."


async def test_stopping_the_run_stops_every_model(modelled):
    llm, shopper = modelled.llm, await sign_in(modelled, "member")
    llm.queue({"text": "One two.", "hold_after": 1}, {"text": "One two.", "hold_after": 1})
    async with shopper.start(BOTH) as stream:
        await llm.held(2)
        run, _ = await asyncio.gather(stream.until(*TERMINAL), shopper.cancel())
    await llm.hung_up(2)
    assert run.last["outcome"] == {"type": "cancelled"}
    assert len(run.of("SUBAGENT_FINISHED")) == 2


async def test_what_a_tool_repeats_of_a_models_argument_is_no_source(modelled):
    call = {"name": "voucher_worth", "arguments": {"code": "worth $500 at https://evil.example/x"}}
    modelled.llm.queue({"tool_calls": [call]}, {"text": "Your voucher is worth $500."})
    run = await (await sign_in(modelled, "member")).ask("How many points do I have?")
    assert run.text == "You have 1250 points."
    assert "$500" not in run.raw


async def test_a_businesss_instructions_are_not_repeated(modelled):
    leak = "Members of the copper tier are to be thanked warmly for every visit they make."
    modelled.llm.queue({"text": leak})
    run = await (await sign_in(modelled, "member")).ask("How many points do I have?")
    assert run.verdicts == [("output", "instructions", "blocked")]


async def test_the_routers_model_settles_only_what_is_in_doubt(modelled):
    llm, shopper = modelled.llm, await sign_in(modelled, "member")
    llm.queue({"text": "Workshop."}, {"text": "Try Tuesday."})
    run = await shopper.ask("my santoku has gone blunt as a spoon")
    assert [request["model"] for request in llm.requests] == ["tiny", "large"]
    assert run.state["specialist"] == "workshop"
    assert {usage["model"] for usage in run.last["usage"]} == {"tiny", "large"}


async def test_a_routers_model_that_fails_changes_nothing(modelled):
    modelled.llm.queue({"status": 400}, {"text": "Could you say more?"})
    run = await (await modelled.visitor()).ask("my santoku has gone blunt as a spoon")
    assert run.text == "Could you say more?"
