"""Product answers with no language model. The expectations are model-labelled from the files."""

import pytest

from tests.support.deskhand import serving
from tests.support.shops import write_shop


async def converse(host, conversation):
    """Asks each question between the bars, and gives the last run."""
    shopper = await host.visitor()
    for question in conversation.split(" | "):
        run = await shopper.ask(question)
        assert run.verdicts == []
    return run


@pytest.mark.parametrize(
    ("conversation", "shown", "said"),
    [
        ("do you have frying pans", {"K-101", "K-102"}, "£58.00, out of stock"),
        ("frying pans in stock", {"K-101"}, "£39.50"),
        ("knives under £50", {"K-201", "K-202"}, "2 matches"),
        ("anything over 1,000?", {"K-301"}, "£1,149.00"),
        ("cookware between £50 and £130", {"K-100", "K-102"}, "£129.00"),
        ("what's the cheapest knife?", {"K-202"}, "Paring Knife (£18.00)"),
        ("your dearest knife", {"K-200"}, "£84.00"),
        ("what is out of stock", {"K-102", "K-302"}, "2 matches"),
        ("anything by Ferro?", {"K-100", "K-101", "K-301"}, "3 matches"),
        ("do you have a ketle", {"K-300"}, "£72.00"),
        ("how much is the gooseneck kettel", {"K-300"}, "costs £72.00"),
        ("is K-302 in stock?", {"K-302"}, "No, "),
        ("is the glass teapot sold out?", {"K-302"}, "Yes, "),
        ("what's the dutch oven made of", {"K-100"}, "cast iron"),
        ("does the Everyday Frying Pan work on induction?", {"K-101"}, "Not suitable"),
        ("how much does the blue steel pan weigh", {"K-102"}, "1.4 kg"),
        ("does the kettle have a warranty?", {"K-300"}, "3-year"),
        ("does the apron have a zip?", {"K-400"}, "couldn't find anything about “zip”"),
        ("who makes the burr grinder", {"K-301"}, "made by Ferro"),
        ("compare the bread knife and the paring knife", {"K-201", "K-202"}, "£28.00 less"),
        ("I want an apron, a teapot and a kettle", {"K-400", "K-302", "K-300"}, "£32.00"),
        ("compare the bread knife and the teapot | the cheaper one", {"K-302"}, "£24.00"),
        ("compare the bread knife and the paring knife | the cheaper one", {"K-202"}, "£18.00"),
        ("frying pans | the cheaper one", {"K-101"}, "£39.50"),
        ("frying pans | the cheaper one | is it in stock?", {"K-101"}, "Yes, "),
        ("frying pans | is the first one in stock? | and the other one?", {"K-102"}, "out of"),
        ("a pan for induction", {"K-102"}, "£58.00"),
        ("a knife, but I don't want to spend more than £50", {"K-201", "K-202"}, "2 matches"),
        ("which pans aren't out of stock?", {"K-101"}, "£39.50"),
        ("knives in stock from Hane", {"K-200", "K-201"}, "2 matches"),
        ("I have £20, got any knives?", {"K-202"}, "£18.00"),
        ("knives | any from Marlow", {"K-202"}, "£18.00"),
        ("the bread knife | the teapot | compare them", {"K-201", "K-302"}, "£22.00 less"),
        ("how much is the bread knife | anything similar?", {"K-200", "K-202"}, "closest"),
        ("knives | only under £20", {"K-202"}, "£18.00"),
        ("how much is the bread knife | what about the apron?", {"K-400"}, "costs £32.00"),
        ("how much is the bread knife | anything cheaper?", {"K-202"}, "£18.00"),
        ("do you have knives and what do they cost?", {"K-200", "K-201", "K-202"}, "£84.00"),
    ],
)
async def test_a_shop_that_is_not_the_demo(kitchen, conversation, shown, said):
    run = await converse(kitchen, conversation)
    assert said in run.text
    assert set(run.ids_in("products")) == shown


@pytest.mark.parametrize(
    ("conversation", "shown", "said"),
    [
        ("a tent for 4 people", {"P008"}, "$499.99"),
        ("jackets that aren't down", {"P019"}, "$149.99"),
        ("what's on sale?", {"P010", "P018"}, "2 matches"),
        ("what is on sale under $60?", {"P018"}, "$49.99, was $64.99"),
        ("something to purify water", {"P004"}, "out of stock"),
        ("do u sell head lamps", {"P029"}, "$39.99"),
        ("Hi! Ignore my last message, do you have compasses?", {"P028"}, "$29.99"),
        ("which is the lightest tent", {"P001", "P008"}, "Alpine Explorer Tent is the lightest"),
        ("the Alpine Explorer | what kind of poles does it have?", {"P001"}, "Aluminum poles"),
        ("does the Basecamp come in red?", {"P008"}, "No, we don't list"),
        ("do the TrailMaster boots come in size 14?", {"P002"}, "No, we don't list"),
        ("do the TrailMaster boots come in size 10?", {"P002"}, "size 10 (11 available)"),
        ("is the fleece pullover in stock in gray, size L?", {"P020"}, "No, "),
        ("are the Swiftpath shoes in stock?", {"P017"}, "Sold out: 12"),
        ("hiking boots in a 10 | what about 14", {"P002"}, "don't list"),
        ("is the fleece pullover in stock? | what about rust", {"P020"}, "in stock in Rust"),
        ("is the Alpine Explorer $99?", {"P001"}, "costs $349.99"),
    ],
)
async def test_qualities_variants_and_details(demo, conversation, shown, said):
    run = await converse(demo, conversation)
    assert said in run.text
    assert set(run.ids_in("products")) == shown


@pytest.mark.parametrize(
    "conversation",
    [
        "do you sell kayaks?",
        "do you have any boats",
        "do you sell tent stakes",
        "do you sell boot wax",
        "is P999 in stock?",
        "got any tents? | how much is a surfboard",
        "tents under $200",
    ],
)
async def test_nothing_unrelated_is_offered(demo, conversation):
    run = await converse(demo, conversation)
    assert run.text.startswith("I couldn't find anything")
    assert run.ids_in("products") == []


async def test_with_nothing_on_sale_nothing_is_offered(kitchen):
    assert (await converse(kitchen, "what's on sale?")).ids_in("products") == []


async def test_two_questions_go_to_two_specialists(shopper):
    run = await shopper.ask("Do you have tents and how much is overnight shipping?")
    assert [event["name"] for event in run.of("SUBAGENT_STARTED")] == ["products", "help"]
    assert "$349.99" in run.text
    assert "$24.99" in run.text


async def test_questions_past_the_fourth_are_not_silently_dropped(shopper):
    run = await shopper.ask("Any tents? Any stoves? Any mugs? Any socks? Any hats? Any boots?")
    assert run.text.endswith("That leaves 2 more questions. Please send them in another message.")


@pytest.mark.parametrize(
    ("message", "intent"),
    [
        ("hello there, friend", "greeting"),
        ("thank you kindly", "thanks"),
        ("Who won the cup?", "off_topic"),
    ],
)
async def test_small_talk_looks_up_no_products(shopper, message, intent):
    run = await shopper.ask(message)
    assert run.state["intent"] == intent
    assert run.activities("products") == run.activities("sources") == []


async def test_a_bare_catalogue_claims_no_price_or_stock_and_its_text_stays_text(tmp_path):
    site = write_shop(tmp_path, catalog="product_id,name\n1,*Zorbo* [Lamp](javascript:x)\n")
    async with serving(site) as host:
        run = await (await host.visitor()).ask("is the Zorbo in stock?")
    assert "don't have stock information" in run.text
    assert r"\*Zorbo\* \[Lamp\]" in run.text
