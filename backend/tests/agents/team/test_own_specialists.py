"""A business's specialists and Python tools, with no language model."""

import pytest

from tests.support.deskhand import serving
from tests.support.order_shop import sign_in
from tests.support.shops import write_shop


def subagents(run):
    return {event["subagentRunId"]: event["name"] for event in run.of("SUBAGENT_STARTED")}


@pytest.mark.parametrize("text", ["How many points have I got?", "my points balance please"])
async def test_a_tools_examples_lead_to_it_and_it_knows_the_caller(club, text):
    run = await (await sign_in(club, "member")).ask(text)
    assert run.calls == [("points", {})]
    assert run.text == "You have 1250 points."
    assert (run.state["specialist"], run.state["intent"]) == ("club", "club/points")


async def test_the_built_in_specialists_go_on_as_before(club, kitchen):
    for text in ("Do you sell knives?", "What is your return policy?", "Where is my order?"):
        own, usual = [await (await host.visitor()).ask(text) for host in (club, kitchen)]
        assert (own.text, own.calls) == (usual.text, usual.calls)


async def test_with_no_answer_a_specialist_says_what_its_tools_are_for(club):
    run = await (await club.visitor()).ask("Tell me about the loyalty club")
    assert run.state["specialist"] == "club"
    assert "“how many points do I have” and “I want to join the club”" in run.text


async def test_two_specialists_work_at_once_and_give_one_reply(club):
    # For this customer, each tool waits until the other has begun.
    shopper = await sign_in(club, "early")
    run = await shopper.ask("When can you sharpen my blade? How many points do I have?")
    assert run.text == "The next free slot is on Tuesday.\n\nYou have 5 points."
    assert len(run.of("TEXT_MESSAGE_START")) == 1
    names = subagents(run)
    made = {e["toolCallName"]: names[e["subagentRunId"]] for e in run.of("TOOL_CALL_START")}
    assert made == {"free_slot": "workshop", "points": "club"}


async def test_a_tool_that_raises_costs_only_its_own_answer(club):
    shopper = await sign_in(club, "unlucky")
    run = await shopper.ask("How many points do I have? What is your return policy?")
    assert "can't reach that service" in run.text
    assert run.ids_in("sources")
    assert "hunter2" not in run.raw


async def test_the_assistant_introduces_itself_by_its_topics(club):
    run = await (await club.visitor()).ask("What can you do?")
    assert (
        "our products, your orders, the loyalty club, knife sharpening, and questions" in run.text
    )


async def test_the_agent_card_lists_them(club):
    card = (await club.http.get("/.well-known/agent-card.json")).json()
    assert {"club", "workshop", "products"} <= {skill["id"] for skill in card["skills"]}


async def test_specialists_that_are_switched_off_take_nothing(tmp_path):
    off = "".join(f"specialists.{s}.enabled = false\n" for s in ("products", "orders", "purchases"))
    articles = '[{"id": "a", "title": "Fees", "content": "A transfer costs $2."}]'
    catalog = "product_id,name,price\nP1,Copper Kettle,30\n"
    async with serving(write_shop(tmp_path, off, articles=articles, catalog=catalog)) as host:
        shopper = await host.visitor()
        for text in (
            "How much is the Copper Kettle?",
            "Add the Copper Kettle to my cart",
            "Cancel order 1001",
            "Where is my order?",
            "and the other one?",
            "How many orders did I place?",
        ):
            run = await shopper.ask(text)
            assert run.state["specialist"] in ("help", "general"), text
            assert {name for name, _ in run.calls} <= {"search_knowledge_base"}, text
        assert "$2" in (await shopper.ask("How much does a transfer cost?")).text
        assert "product" not in (await shopper.ask("Hello")).text
