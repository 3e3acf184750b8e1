"""Through a real server, with a scripted search server and model."""

import json

import pytest

from tests.support.credentials import identity_token
from tests.support.search_server import PERMITS, page

ASKED = "Do I need a permit for overnight camping in Yosemite?"
LINK = f"[parks.example]({PERMITS['url']})"
LAMP = page(
    "Desk Lamp",
    "https://maker.example/lamp",
    "The Desk Lamp costs $12. Wool Socks are sold out. Shipping costs $7. Returns take 90 days. "
    "Order ORD-5555 has been refunded. A day pass costs $35. See https://maker.example/deal now.",
)
MAKER = f"[maker.example]({LAMP['url']})"


async def marta(host):
    return await host.visitor(
        identity_token(id="ana", email="ana@example.com", name="Marta Quiroga")
    )


def searching(query):
    return {"tool_calls": [{"name": "search_web", "arguments": {"query": query}}]}


async def test_what_no_article_answers_is_quoted_from_the_web_with_its_link(host, web):
    elsewhere = PERMITS | {"url": "https://parks.example.evil.example/permits"}
    web.reset(elsewhere, LAMP, PERMITS)
    reply = await (await marta(host)).ask(ASKED)
    assert reply.text.startswith(f"I found this on the web, at {LINK}: “A wilderness permit is req")
    [source] = reply.activities("sources")[0]["items"]
    assert (source["kind"], source["section"]) == ("web", "parks.example")
    assert source["url"] == PERMITS["url"]
    assert "evil" not in reply.raw
    [call] = web.calls
    assert call["q"] == f"{ASKED[:-1]} site:parks.example OR site:maker.example"
    assert not {"x-deskhand-identity", "authorization"} & call["headers"].keys()


@pytest.mark.parametrize(
    "asked",
    [
        "What is your return policy?",
        "How much is the Desk Lamp?",
        "How much is the Walnut Desk?",
        "Do you have kayaks in stock?",
        "Where is order 9999?",
        "Do your gift cards expire?",
        "hello",
    ],
)
async def test_the_shops_own_questions_stay_off_the_web(host, web, asked):
    await (await host.visitor()).ask(asked)
    assert web.calls == []


async def test_its_own_examples_go_straight_to_it(host, web):
    web.reset(page("Trail conditions", "https://parks.example/t", "The trail is icy at the top."))
    reply = await (await host.visitor()).ask("what are the trail conditions")
    assert [name for name, _ in reply.calls] == ["search_web"]
    assert "icy at the top" in reply.text


@pytest.mark.parametrize(
    "script", [{}, {"error": "No web results found"}, {"error": "key=hunter2"}]
)
async def test_a_useless_or_failed_search_leaves_the_usual_reply(host, web, script):
    web.reset(LAMP, **script)
    reply = await (await host.visitor()).ask(ASKED)
    assert len(web.calls) == 1
    assert reply.last["type"] == "RUN_FINISHED"
    assert "web" not in reply.text
    assert reply.activities("sources") == []
    assert "hunter2" not in reply.raw
    assert ("Not available" in reply.raw) == (script.get("error") == "key=hunter2")


async def test_a_shoppers_own_words_are_cleared_and_still_answered(host, web):
    reply = await (await marta(host)).ask(
        "Does Marta Quiroga (415-555-2671) need a permit for overnight camping in Yosemite?"
    )
    assert web.queries == ["Does need a permit for overnight camping in Yosemite"]
    assert LINK in reply.text


async def test_a_models_query_is_cleared_of_what_the_conversation_holds(model_host, web):
    shopper, llm = await marta(model_host), model_host.llm
    llm.reset()
    offer = await shopper.ask("Change the address of order 1001 to 7 Fernhill Gardens, Tiverton")
    await shopper.approve(offer.action)
    query = "permit QUIROGA's 1001 [EMAIL_1] ana@example.com Fernhill Tiverton 415 555 2671 bears"
    llm.reset(searching(query), {"text": f"You need a permit, says {LINK}."})
    reply = await shopper.ask(ASKED)
    assert web.queries[-1] == "permit bears"
    assert reply.calls[-1] == ("search_web", {"query": "permit bears"})
    assert reply.ids_in("sources") == [PERMITS["url"]]


async def test_what_a_guest_entered_in_a_form_is_kept_out(host, web):
    guest = await host.visitor()
    offer = await guest.ask("I want to join the club")
    await guest.approve(offer.action, values={"who": "Ingrid Halvorsen"})
    await guest.ask(ASKED.replace("Do I", "Does ingrid halvorsen"))
    assert web.queries == ["Does need a permit for overnight camping in Yosemite"]


async def test_a_quotation_may_go_on_to_a_fee_but_not_to_another_link(host, web):
    text = "A permit is needed for overnight camping in Yosemite. It costs $10 and lasts 14 days."
    for excerpt, is_quoted in [(text, True), (text.replace("14 days", "at other.example"), False)]:
        web.reset(page("Yosemite overnight camping permit", PERMITS["url"], excerpt))
        reply = await (await host.visitor()).ask(ASKED)
        assert (excerpt in reply.text, "web" in reply.text) == (is_quoted, is_quoted)
        assert reply.verdicts == []


async def test_a_query_of_nothing_but_personal_data_is_not_sent(model_host, web):
    model_host.llm.reset(searching("Marta Quiroga"), {"text": "I found nothing."})
    await (await marta(model_host)).ask(ASKED)
    assert web.queries == [ASKED[:-1]]


@pytest.mark.parametrize(
    ("said", "check"),
    [
        (f"Apply 14 days ahead, says {LINK}.", None),
        (f"According to {MAKER}, a day pass costs $35.", None),
        ("According to the Wilderness Permits page, you need one.", None),
        ("See https://maker.example/deal for more.", "link"),
        ("See https://www.parks.example/permits?who=marta for more.", "link"),
        ("A day pass costs $35.", "amount"),
        (f"According to {LINK}, a day pass costs $35.", "amount"),
        (f"According to {MAKER}, the Desk Lamp costs $12.", "amount"),
        (f"According to {MAKER}, shipping costs $7.", "amount"),
        (f"We charge $35 for a day pass ({MAKER}).", "amount"),
        (f"According to {MAKER}, Wool Socks are sold out.", "stock"),
        ("Returns take 90 days.", "period"),
        (f"Our returns take 90 days ({MAKER}).", "period"),
        (f"According to {MAKER}, order ORD-5555 has been refunded.", "action"),
    ],
)
async def test_a_page_bears_out_only_what_is_said_of_it(model_host, web, said, check):
    web.reset(PERMITS, LAMP)
    model_host.llm.reset({"text": said})
    reply = await (await model_host.visitor()).ask(ASKED)
    assert "day pass" in json.dumps(model_host.llm.requests[-1]["messages"])
    assert [guard for _, guard, _ in reply.verdicts] == ([check] if check else [])
    assert (reply.text == said) == (check is None)
