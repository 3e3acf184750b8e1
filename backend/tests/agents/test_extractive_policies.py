"""Policy questions that name a product, with no language model. Expectations are model-labelled."""

import json

import pytest

from tests.support.deskhand import serving
from tests.support.shops import write_shop

CATALOG = """id,name,category,price
H1,Pico Stove,Kitchen,29
H2,Nimbus Laptop,Electronics,899
H3,Harbor Sofa,Furniture,1200
H4,Fjord Jacket,Clothing,149
H5,Parcel Delivery Box,Garden,120
H6,Otter Puzzle,Toys,12
"""
PERIODS = {"Garden": 21, "Clothing": 60, "Furniture": 7, "Toys": 45, "Electronics": 14}
GENERAL = "You can return most items within 30 days."
LAYOUTS = {
    "prose": (f"{GENERAL}\n\n", "{} can be returned within {} days. "),
    "table": (f"{GENERAL}\n\n| Department | Return period |\n|---|---|\n", "| {} | {} days |\n"),
    "sections": (f"{GENERAL}\n", "\n## {}\n\nYou have {} days to send it back.\n"),
}


def shop_with(folder, settings="", catalog=CATALOG, **texts):
    articles = [{"id": title, "title": title, "content": text} for title, text in texts.items()]
    return serving(write_shop(folder, settings, catalog=catalog, articles=json.dumps(articles)))


async def reply(host, *messages):
    shopper = await host.visitor()
    return [await shopper.ask(message) for message in messages][-1].text


@pytest.mark.parametrize("layout", LAYOUTS)
async def test_a_product_gets_its_own_departments_return_period(tmp_path, layout):
    opening, rule = LAYOUTS[layout]
    policy = opening + "".join(rule.format(*period) for period in PERIODS.items())
    async with shop_with(tmp_path, Returns=policy) as host:
        for messages, days in [
            (["how long do I have to return the Nimbus Laptop?"], 14),
            (["what is the return period for a sofa"], 7),
            (["how much is the Fjord Jacket?", "how long do I have to return it?"], 60),
            (["how many days do I have to return a stove"], 30),
        ]:
            told = await reply(host, *messages)
            assert [n for n in [*PERIODS.values(), 30] if f" {n} days" in told] == [days], told


async def test_a_general_rule_and_its_exception_are_not_parted(tmp_path):
    policy = "All but electronics can be returned within 30 days. Furniture cannot be returned."
    async with shop_with(tmp_path, Returns=policy) as host:
        assert "Furniture cannot" in await reply(host, "how long do I have to return the sofa?")
        assert "30 days" in await reply(host, "how long do I have to return the stove?")


async def test_the_price_of_a_service_is_not_the_products(tmp_path):
    shipping = "Shipping costs $6. Furniture delivery costs $49."
    async with shop_with(tmp_path, Shipping=shipping, Services="Assembly is $35.") as host:
        for question, said in [
            ("how much is shipping for a stove", "Shipping costs $6."),
            ("how much is delivery for the Harbor Sofa?", "Furniture delivery costs $49."),
            ("how much is assembly for the Harbor Sofa?", "Assembly is $35."),
            ("how much is the delivery box?", "The Parcel Delivery Box costs $120.00."),
            (
                "how much is a stove with shipping",
                "The Pico Stove costs $29.00.\n\nShipping costs $6.",
            ),
            ("what's the price of the Pico Stove?", "The Pico Stove costs $29.00."),
        ]:
            assert await reply(host, question) == said
        for unknown in ("what does it cost to return the jacket", "how much is gas for the stove"):
            assert (await reply(host, unknown)).startswith("I couldn't find"), unknown


async def test_free_shipping_is_among_the_prices_of_shipping(shopper):
    assert "free on orders over $50" in (await shopper.ask("how much is shipping for a tent")).text


async def test_both_hold_in_portuguese(tmp_path):
    catalog = "id,name,category,price\nC1,Sofá Porto,Móveis,2400\nC2,Fone Sereno,Eletrônicos,299\n"
    articles = {
        "Entrega": "O frete custa R$ 19,90.",
        "Devoluções": "Eletrônicos são devolvidos em 7 dias. Para móveis, o prazo é 15 dias.",
    }
    async with shop_with(tmp_path, 'language = "pt-BR"', catalog, **articles) as host:
        assert await reply(host, "qual o valor da entrega do sofá") == "O frete custa R$ 19,90."
        told = await reply(host, "quanto custa o Fone Sereno com frete?")
        assert ("299,00" in told, "19,90" in told) == (True, True)
        told = await reply(host, "qual o prazo para devolver o Fone Sereno?")
        assert told == "Eletrônicos são devolvidos em 7 dias."
