"""What a turn does with a route: follow-ups, off-topic messages, and doubt."""

import json
import shutil

import pytest

from deskhand.agents.reading.clarifying import intent_chosen
from deskhand.app.site import business_site, demo_site
from deskhand.conversations.memory import Doubt
from tests.support.deskhand import serving
from tests.support.shops import KITCHEN, write_shop

ASKS = "Just so I get this right"
UNCLEAR = "status"
CATALOG = "product_id,name,description\n1,Door Hinge,It has a ten-year warranty.\n"
FAQ = {
    "Where is my new card?": "New cards arrive within 5 working days.",
    "Should I invest in index funds?": "Our funds page lists the risks.",
    "How do I write a Python script for the API?": "Install the SDK and create a token.",
    "Mortgages": "## Early repayment\n\nYou can repay 10% a year without a charge.",
}


@pytest.fixture(scope="module")
async def bank(tmp_path_factory):
    articles = [{"id": str(n), "title": t, "content": c} for n, (t, c) in enumerate(FAQ.items())]
    site = write_shop(tmp_path_factory.mktemp("bank"), articles=json.dumps(articles))
    async with serving(site) as host:
        yield host


@pytest.fixture(scope="module")
async def wary(tmp_path_factory):
    """The kitchen shop, with a threshold that only certainty meets."""
    folder = shutil.copytree(KITCHEN, tmp_path_factory.mktemp("wary") / "shop")
    (folder / "deskhand.toml").write_text('name = "Acme"\n[router]\nthreshold = 1\n')
    async with serving(business_site(folder, None)) as host:
        yield host


@pytest.mark.parametrize(
    "message", ["who won the oscars", "best way to roast a chicken", "kdjfh woeiru"]
)
@pytest.mark.parametrize("before", ["hello", "how much is shipping?"])
async def test_off_topic_is_redirected_with_no_look_up(shopper, before, message):
    await shopper.ask(before)
    run = await shopper.ask(message)
    assert (run.state["intent"], run.calls) == ("off_topic", [])
    assert "I can help with OutdoorGear's products" in run.text


@pytest.mark.parametrize(
    ("messages", "specialist"),
    [
        (["how much is overnight shipping?", "and 2 day?", "standard?"], "help"),
        (["what's your return policy?", "and if it's opened?", "how long is it?"], "help"),
        (["where is my order?", "1001", "john@example.com", "and the other one?"], "orders"),
        (["got any tents?", "under $400?", "how heavy is it?"], "products"),
    ],
)
async def test_follow_ups_stay_with_their_specialist(shopper, messages, specialist):
    for message in messages:
        state = (await shopper.ask(message)).state
        assert (state["specialist"], state["confidence"] >= 0.7) == (specialist, True), message


@pytest.mark.parametrize(
    ("message", "said"),
    [
        ("where is my new card", "5 working days"),
        ("should I invest in index funds?", "lists the risks"),
        ("can I write a python script for your API", "Install the SDK"),
        ("early repayment", "10% a year"),
        ("who won the world cup", "I can help with"),
    ],
)
async def test_a_business_s_own_articles_say_what_is_on_topic(bank, message, said):
    run = await (await bank.visitor()).ask(message)
    assert said in run.text
    assert run.state["confidence"] >= 0.7


async def test_an_article_on_orders_does_not_stand_in_for_the_order(tmp_path):
    folder = shutil.copytree(demo_site("outdoorgear", tmp_path).folder, tmp_path / "shop")
    (folder / "articles/where.md").write_text("# Where is my order?\n\nSee your email.")
    async with serving(business_site(folder, None)) as host:
        run = await (await host.visitor()).ask("Where is my order?")
    assert run.state["specialist"] == "orders"


async def test_state_names_the_second_opinion_that_answered(tmp_path):
    async with serving(write_shop(tmp_path, catalog=CATALOG)) as host:
        run = await (await host.visitor()).ask("does the Door Hinge have a warranty?")
    assert [name for name, _ in run.calls] == ["search_knowledge_base", "search_products"]
    assert "ten-year warranty" in run.text
    assert (run.state["specialist"], run.state["intent"]) == ("products", "product_fact")


async def test_doubt_is_asked_about_with_no_look_up(shopper):
    run = await shopper.ask(UNCLEAR)
    assert run.text == f"{ASKS}: is that about an order you placed, or one of our products?"
    assert (run.calls, run.state["confidence"] < 0.7) == ([], True)


@pytest.mark.parametrize(
    ("reply", "specialist"),
    [
        *[(r, "orders") for r in ("the first", "1st", "yes", "my order", "not the second one")],
        *[(r, "products") for r in ("2", "the latter", "no, a product", "not my order")],
        ("I meant your policy", "help"),
        ("neither", "general"),
        ("has my parcel been sent?", "orders"),
    ],
)
async def test_the_reply_settles_it(shopper, reply, specialist):
    await shopper.ask(UNCLEAR)
    run = await shopper.ask(reply)
    assert run.state["specialist"] == specialist
    assert ASKS not in run.text
    assert all(arguments["query"] == UNCLEAR for _, arguments in run.calls)


async def test_a_new_question_in_place_of_a_reply_is_answered(shopper):
    await shopper.ask(UNCLEAR)
    assert "I found 2 matches" in (await shopper.ask("do you have tents?")).text
    assert "Alpine" in (await shopper.ask("the first")).text


async def test_it_never_asks_twice_in_a_row(shopper):
    asked = [ASKS in (await shopper.ask(m)).text for m in (UNCLEAR, "wrong one")]
    assert asked == [True, False]


async def test_the_clear_part_of_a_message_is_answered_first(shopper):
    run = await shopper.ask("status? do you have tents?")
    answer, question = run.text.split("\n\n")
    assert answer.startswith("I found 2 matches")
    assert question.startswith(ASKS)


async def test_the_threshold_is_the_business_s_and_the_first_question_gets_its_answer(wary):
    shopper = await wary.visitor()
    assert ASKS in (await shopper.ask("got any pans?")).text
    run = await shopper.ask("yes")
    assert run.calls == [("search_products", {"query": "pans"})]
    assert run.ids_in("products")


async def test_in_doubt_a_model_gets_every_tool_and_state_follows_its_call(llm, with_model):
    call = {"name": "search_knowledge_base", "arguments": {"query": "tracking"}}
    llm.queue({"tool_calls": [call]}, {"text": "Every order gets a tracking number."})
    run = await (await with_model.visitor()).ask(UNCLEAR)
    assert len(llm.requests[0]["tools"]) == 5
    assert (run.state["specialist"], run.state["intent"]) == ("help", "help")
    assert run.text == "Every order gets a tracking number."


async def test_a_confident_route_stands_whatever_the_model_calls(llm, with_model):
    call = {"name": "search_knowledge_base", "arguments": {"query": "tents"}}
    llm.queue({"tool_calls": [call]}, {"text": "We have two."})
    run = await (await with_model.visitor()).ask("Got any tents?")
    assert (len(llm.requests[0]["tools"]), run.state["specialist"]) == (3, "products")


async def test_a_doubt_is_settled_in_portuguese(tmp_path):
    settings = 'language = "pt-BR"\n[router]\nthreshold = 1'
    orders = "order_id,status\n1001,shipped\n"
    async with serving(write_shop(tmp_path, settings, orders=orders)) as host:
        for reply in ("sim", "o primeiro", "meu pedido", "não, o pedido"):
            shopper = await host.visitor()
            assert " ou " in (await shopper.ask("ainda não chegou")).text
            state = (await shopper.ask(reply)).state
            assert (state["specialist"], state["confidence"]) == ("orders", 1), reply


async def test_a_reply_picks_the_topic_that_it_shares_most_words_with(tmp_path):
    settings = '[specialists]\nhelp.topic = "card fees"\norders.topic = "card orders"'
    async with serving(write_shop(tmp_path, settings)) as host:
        doubt = Doubt(question="card", intents=["help", "order_status"])
        assert intent_chosen("card orders", doubt, host.deskhand.turns.shop) == "order_status"


async def test_a_reply_may_repeat_a_topic_word_for_word(tmp_path):
    offered = {"one of our products": "product_search", "an order you placed": "order_status"}
    doubt = Doubt(question="the blue one", intents=list(offered.values()))
    async with serving(write_shop(tmp_path)) as host:
        shop = host.deskhand.turns.shop
        assert {reply: intent_chosen(reply, doubt, shop) for reply in offered} == offered
