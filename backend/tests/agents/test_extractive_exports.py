"""What only some exports can say: preorders, partial shipments, and names with no category."""

import pytest

from tests.support.deskhand import serving
from tests.support.shops import write_shop

CATALOG = """id,name,price,availability,description
1,Aurora Lamp,40,preorder,
2,Birch Lamp,30,in stock,
3,Cedar Lamp,20,backorder,
4,Glass Pendant Light,60,in stock,
5,Tumbler Glass,5,in stock,
6,Stovetop Kettle,25,in stock,Boils a litre in four minutes.
"""
ORDERS = "order_id,email,status\n1001,ana@example.com,partly shipped\n1002,ana@example.com,placed\n"


@pytest.fixture(scope="module")
async def shop(tmp_path_factory):
    site = write_shop(tmp_path_factory.mktemp("shop"), catalog=CATALOG, orders=ORDERS)
    async with serving(site) as host:
        yield host


@pytest.mark.parametrize(
    ("question", "said", "shown"),
    [
        ("is the Aurora Lamp in stock?", "can be preordered at $40.00", ["1"]),
        ("is the Cedar Lamp in stock?", "only once more stock arrives", ["3"]),
        ("do you have lamps?", "Aurora Lamp ($40.00), on preorder", ["3", "2", "1"]),
        ("which lamps are in stock?", "one match", ["2"]),
        ("do you sell pendant glass?", "Glass Pendant Light", ["4"]),
        ("I need something to boil water", "The closest I have: Stovetop Kettle", None),
        ("where is order 1001? ana@example.com", "Part of order 1001 has shipped", []),
        ("where is order 1002? ana@example.com", "no record of whether it has shipped", []),
    ],
)
async def test_answers(shop, question, said, shown):
    events = await (await shop.visitor()).ask(question)
    assert said in events.text
    assert shown in (None, events.ids_in("products"))


COATS = """Handle,Title,Option1 Name,Option1 Value,Option2 Name,Option2 Value,Variant Price,\
Variant Inventory Tracker,Variant Inventory Qty,Variant Inventory Policy
coat,Harbour Coat,Color,Navy,Size,S,188,shopify,17,deny
coat,,,Navy,,M,188,shopify,15,deny
coat,,,Rust,,M,188,shopify,13,deny
"""


async def test_a_count_across_several_variants_passes_the_gate(tmp_path):
    async with serving(write_shop(tmp_path, catalog=COATS)) as host:
        shopper = await host.visitor()
        for variant, count in (("medium", 28), ("navy", 32)):
            events = await shopper.ask(f"do you have the Harbour Coat in {variant}?")
            assert f"({count} available)" in events.text
