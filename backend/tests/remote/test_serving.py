import asyncio

import pytest
from a2a.types import AgentSkill
from starlette.responses import Response

from deskhand.actions.store import staff_requests
from deskhand.app import agent_cards
from deskhand.app.remote_agents import agent_problems
from deskhand.kit.errors import SetupError
from tests.support.credentials import new_key
from tests.support.deskhand import serving
from tests.support.evals import case, failures, run, turn
from tests.support.order_shop import order_shop, order_site, sign_in
from tests.support.plain_agent import REPAIR, asks, hangs, plain_agent, says, workshop
from tests.support.shops import SECRET, write_shop
from tests.support.watched import watching

APPROVAL = asks({"schema": {"title": "Book a repair"}})


@pytest.fixture
async def agent():
    async with plain_agent() as agent:
        yield agent


async def until_routed(host, agent, text):
    async with asyncio.timeout(60):
        while True:
            agent.script = [says("Yes.")]
            if (await (await host.visitor()).ask(text)).state["specialist"] == "workshop":
                return
            await asyncio.sleep(0.1)


async def test_a_card_that_comes_late_or_changes_is_learnt_and_kept(agent, tmp_path, monkeypatch):
    monkeypatch.setattr(agent_cards, "_SECONDS_WHEN_DOWN", 0.05)
    monkeypatch.setattr(agent_cards, "_SECONDS_WHEN_UP", 0.05)
    site, lessons = order_site(tmp_path, top=workshop(agent)), "Do you give unicycle lessons?"
    agent.instead = Response(status_code=503)
    async with serving(site) as host:
        assert (await (await host.visitor()).ask(REPAIR)).state["specialist"] != "workshop"
        agent.instead = None
        await until_routed(host, agent, REPAIR)
        agent.card.skills.append(AgentSkill(name="Unicycle lessons", examples=[lessons]))
        await until_routed(host, agent, lessons)
    agent.instead = Response(status_code=503)
    async with serving(site) as host:
        assert "can't reach" in (await (await host.visitor()).ask(lessons)).text


async def test_one_that_takes_too_long_is_given_up_and_cancelled(agent, tmp_path):
    top = workshop(agent, f'timeout = 1.5\nexamples = ["{REPAIR}"]')
    async with serving(order_site(tmp_path, top=top)) as host:
        agent.plays(hangs)
        assert "can't reach" in (await (await host.visitor()).ask(REPAIR)).text
        assert await agent.cancelled.get() == agent.heard[0].task_id


async def test_a_trial_sends_no_approval(agent, tmp_path):
    agent.plays(APPROVAL)
    site = order_site(tmp_path, top=workshop(agent))
    report = await run(site, case("books", turn(REPAIR, True, action="done")))
    assert (failures(report), len(agent.heard)) == ({}, 1)


async def test_check_fetches_the_card(agent, tmp_path):
    async def problems():
        return await asyncio.to_thread(list, agent_problems(write_shop(tmp_path, workshop(agent))))

    assert await problems() == []
    agent.card.supported_interfaces[0].protocol_version = "0.3"
    assert "no JSONRPC interface for A2A 1.0" in (await problems())[0]
    agent.instead = Response(status_code=401)
    assert await problems() == [
        "deskhand.toml: specialists.workshop.agent: the agent failed: it answered HTTP 401."
    ]


def test_an_agent_takes_no_toolsets(tmp_path):
    with pytest.raises(SetupError, match="an agent has its own toolsets"):
        write_shop(tmp_path, '[specialists.x]\nagent = "http://127.0.0.1:0"\ntoolsets = ["help"]')


async def test_another_deskhand_answers_and_takes_an_approval(tmp_path, monkeypatch):
    asked = ["How much is the Desk Lamp?", "What is the return policy?", "Where is order 1002?"]
    asked += ["Is the Desk Lamp in stock?", "Cancel order 1001"]
    async with order_shop(order_site(tmp_path / "shop")) as shop:
        monkeypatch.setenv("SHOP_KEY", await new_key(shop))
        monkeypatch.setenv("SHOP_SECRET", SECRET.get_secret_value())
        settings = f"""
            [specialists]
            products.enabled = false
            orders.enabled = false
            purchases.enabled = false
            [specialists.shop]
            agent = "{shop.http.base_url}"
            token_env = "SHOP_KEY"
            identity_secret_env = "SHOP_SECRET"
            examples = {asked}"""
        async with order_shop(write_shop(tmp_path / "front", settings)) as front:
            direct, relayed = await sign_in(shop), await sign_in(front)
            for text in asked:
                there, here = await direct.ask(text), await relayed.ask(text)
                assert (here.verdicts, here.text.startswith(there.text)) == ([], True), here.text
            assert here.action["details"] == there.action["details"]
            assert (await relayed.approve(here.action)).action["status"] == "done"
            (request,) = await shop.deskhand.database.run(staff_requests)
            assert request.action.change.order_id == "1001"


async def test_one_that_never_sends_its_card_does_not_hold_up_the_start(
    agent, tmp_path, monkeypatch
):
    monkeypatch.setattr(agent_cards, "_SECONDS_FOR_A_FIRST_CARD", 0)
    is_asked = asyncio.Event()

    async def silent(_scope, receive, _send):
        is_asked.set()
        while (await receive())["type"] != "http.disconnect":
            pass

    agent.instead = silent
    async with serving(order_site(tmp_path, top=workshop(agent, "timeout = 120"))) as host:
        await is_asked.wait()
        assert "$30" in (await (await host.visitor()).ask("How much is the Desk Lamp?")).text


async def test_its_span_is_the_parent_of_the_agents_work(agent, tmp_path):
    async with watching(order_site(tmp_path, top=workshop(agent))) as host:
        agent.plays(says("Yes."))
        shopper = await host.visitor()
        assert (await shopper.ask(REPAIR)).text == "Yes."
        trace = await host.collector.trace(thread=shopper.thread)
        (span,) = (s for s in trace.named("invoke_agent workshop") if s.kind == "CLIENT")
        assert span.id in agent.heard[0].headers["traceparent"]
