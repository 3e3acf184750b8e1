"""Help answers with no language model. The expectations are model-labelled from the articles."""

import json

import pytest

from deskhand.app.site import business_site
from tests.support.deskhand import serving
from tests.support.shops import write_shop


@pytest.mark.parametrize(
    ("question", "said", "source"),
    [
        ("how much is delivery?", "£3.95", "delivery"),
        ("how long does shipping take", "3 to 5 working days", "delivery"),
        ("what's the minimum spend for free shipping", "£60", "delivery"),
        ("how long does delivery to Germany take", "10 working days", "delivery"),
        ("the box was damaged when it came, what do I do?", "48 hours", "delivery"),
        ("what's your retrun policy", "28 days", "returns"),
        ("can I return an engraved knife", "engraved cannot", "returns"),
        ("when will I get my money back?", "7 working days", "returns"),
        ("can I exchange my apron for another?", "not offer exchanges", "returns"),
        ("is delivery free on a £30 order?", "£60", "delivery"),
        ("can I buy a £50 gift voucher?", "£10 to £200", "vouchers"),
        ("do you take PayPal?", "PayPal", "pay"),
        ("do you have gift cards", "£10 to £200", "vouchers"),
        ("what's your phone number", "0117 496 0123", "visit"),
        ("how often should I sharpen my knife", "twice a year", "sharpening"),
        ("is there a student discount?", "10%", "codes"),
    ],
)
async def test_the_answering_sentence_is_quoted_with_its_source(kitchen, question, said, source):
    run = await (await kitchen.visitor()).ask(question)
    assert said in run.text
    assert run.ids_in("sources") == [source]


@pytest.mark.parametrize(
    "question",
    [
        "can I pay with bitcoin",
        "do you offer gift wrapping",
        "is there a military discount",
        "how do I clean the dutch oven",
        "which courier do you use",
        "how do I delete my account",
    ],
)
async def test_the_nearest_unrelated_text_is_never_offered(kitchen, question):
    run = await (await kitchen.visitor()).ask(question)
    assert run.text == "I couldn't find an answer to that in our help articles."
    assert run.activities("sources") == []


async def test_a_place_that_is_not_named_gets_the_list_of_those_that_are(kitchen, shopper):
    run = await (await kitchen.visitor()).ask("do you deliver to spain")
    assert run.text.startswith("Our help articles don't name that place. They say: We deliver to")
    assert (await shopper.ask("do you ship to Canada?")).text.startswith("I couldn't find")


async def test_the_time_allowed_for_a_return_is_not_the_time_a_refund_takes(kitchen, shopper):
    assert (await shopper.ask("how long do refunds take")).text.startswith("I couldn't find")
    assert "60 days" in (await shopper.ask("how long do I have to get a refund")).text
    run = await (await kitchen.visitor()).ask("how long do refunds take")
    assert "7 working days" in run.text


async def test_a_follow_up_stays_with_its_article(shopper):
    await shopper.ask("how long does expedited shipping take?")
    assert (await shopper.ask("what about overnight?")).text == "Overnight shipping costs $24.99."


async def test_a_guide_for_one_product_is_not_applied_to_another(shopper):
    await shopper.ask("how much is the Alpine Explorer?")
    assert "mild soap" in (await shopper.ask("how do I clean it?")).text
    await shopper.ask("how much is the NorthStar jacket?")
    assert "soap" not in (await shopper.ask("how do I clean it?")).text


async def test_an_faqs_no_keeps_the_question_that_it_answers(tmp_path):
    faq = [{"id": "f", "title": "Do you test on animals?", "content": "No. We are cruelty-free."}]
    async with serving(write_shop(tmp_path, articles=json.dumps(faq))) as host:
        run = await (await host.visitor()).ask("what is your policy on animal testing?")
    assert run.text.startswith("*Do you test on animals?* No.")


async def test_a_place_that_is_named_is_never_said_not_to_be(tmp_path):
    text = "# Shipping\n\nStandard shipping costs $6. We ship to the US and Canada.\n"
    (tmp_path / "articles").mkdir()
    (tmp_path / "articles/shipping.md").write_text(text)
    (tmp_path / "deskhand.toml").write_text('name = "Acme"')
    async with serving(business_site(tmp_path, tmp_path / "data")) as host:
        for question in ("how much is shipping to Canada?", "=1+1 do you ship to Canada?"):
            told = (await (await host.visitor()).ask(question)).text
            assert ("Canada" in told, "don't name" in told) == (True, False)


@pytest.mark.parametrize(
    ("question", "said", "unsaid"),
    [
        ("how fast is overnight and what does it cost", "$24.99", "Which product"),
        ("how quick is express and how much is it", "$12.99", "$24.99"),
    ],
)
async def test_a_second_question_keeps_the_first_ones_subject(shopper, question, said, unsaid):
    text = (await shopper.ask(question)).text
    assert (said in text, unsaid in text) == (True, False)


async def test_passages_that_name_a_product_in_passing_do_not_crowd_out_its_policy(tmp_path):
    aside = "Keep the receipt for your floor lamp. A floor lamp needs padding, so keep its box."
    cities = ("Austin", "Boise", "Denver", "Fresno", "Omaha", "Tucson")
    policies = {
        "Returns": "You can return an unused item within 30 days of delivery.",
        "Shipping": "Standard shipping costs $6.",
        "Refunds": f"Delivery fees are refunded when the whole order comes back. {aside}",
    }
    articles = [
        {"id": f"{topic}-{city}", "title": f"{topic} in {city}", "content": text}
        for topic, text in policies.items()
        for city in cities
    ]
    catalog = "id,name,category,price\nL1,Moth Floor Lamp,Floor lamps,90\nR1,Dune Rug,Rugs,70\n"
    async with serving(
        write_shop(tmp_path, catalog=catalog, articles=json.dumps(articles))
    ) as host:
        for question, said in [
            ("How long do I have to return a lamp?", "30 days"),
            ("How long do I have to return a floor lamp?", "30 days"),
            ("how much is shipping for a floor lamp?", "$6"),
            ("should I keep the box of my floor lamp?", "needs padding"),
        ]:
            assert said in (await (await host.visitor()).ask(question)).text, question


@pytest.mark.parametrize(
    ("details", "questions"),
    [
        ("Write to hello@example.com.", ["what's your email address?", "can I email you?"]),
        ("Ring 555-0100 on weekdays.", []),
    ],
)
async def test_contact_details_need_not_say_what_they_are(tmp_path, details, questions):
    articles = [{"id": "contact", "title": "Contact us", "content": details}]
    async with serving(write_shop(tmp_path, articles=json.dumps(articles))) as host:
        for question in ["I want to talk to a person", *questions]:
            assert details in (await (await host.visitor()).ask(question)).text, question
