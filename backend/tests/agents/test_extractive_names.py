"""Names and kinds in a catalogue full of model numbers and acronyms."""

import pytest

from tests.support.deskhand import serving
from tests.support.shops import write_shop

CATALOG = """product_id,name,category,price,in_stock,description
a,Orbit 15,Smartphones,799,yes,A 6-inch screen.
b,"Vista 55"" OLED TV",TVs,900,yes,Four ports.
c,"Vista 65"" OLED TV",TVs,1200,yes,Four ports.
d,Volt 20000,Chargers,49,yes,A slim power bank with a cable for phones.
e,Glide MX,Mice,99,yes,Quiet and wireless.
f,Nova,Speakers,60,yes,Mains powered.
g,Micro Nova,Speakers,30,yes,Battery powered.
h,Desk Biscuits,Snacks,3,yes,Contains almonds and wheat.
i,Desk Chocolate,Snacks,4,yes,Vegan and gluten-free.
j,Slate Air,Laptops,700,yes,8 GB of memory and a 512 GB drive. It weighs 900 g.
k,Slate Studio 16 GB,Laptops,1100,yes,A 512 GB drive. It weighs 1.4 kg.
l,Slate Titan,Laptops,1900,yes,32 GB of memory and a 1 TB drive. It weighs 2 kg.
m,Dynamo Roadster,Bikes,400,yes,Turns motion into electricity.
n,Hill Climber,Bikes,1400,yes,Has an electric motor.
"""


@pytest.fixture(scope="module")
async def shop(tmp_path_factory):
    async with serving(write_shop(tmp_path_factory.mktemp("names"), catalog=CATALOG)) as host:
        yield host


@pytest.mark.parametrize(
    ("question", "shown", "said"),
    [
        ("do you have the Orbit 15?", ["a"], "Yes, "),
        ("do you have the Orbit 16?", ["a"], "couldn't find “16”"),
        ("is the Orbit 15 Pro in stock?", ["a"], "couldn't find “Pro”"),
        ("what's your cheapest phone?", ["a"], "$799.00"),
        ("do you have a 65 inch tv", ["c"], "$1,200.00"),
        ("I'm looking for a power bank", ["d"], "$49.00"),
        ("wireles mouse", ["e"], "one match for “wireless mouse”"),
        ("how much is the Nova?", ["f"], "$60.00"),
        ("laptops with at least 16 GB", ["k", "l"], "2 matches"),
        ("laptops with 16GB or more", ["k", "l"], "2 matches"),
        ("a laptop with more than 16 gb", ["l"], "one match"),
        ("laptops with at least 600 GB", ["l"], "one match"),
        ("laptops under 1.5 kg and over $1000", ["k"], "one match"),
        ("laptops over 3 kg", ["j", "k", "l"], "couldn't find “over 3 kg”"),
        ("do you sell electric bikes?", ["n"], "one match"),
        ("gluten free snacks", ["i"], "$4.00"),
        ("are the biscuits gluten free?", ["h"], "Contains almonds and wheat."),
        ("do the biscuits have nuts in them?", ["h"], "Contains almonds and wheat."),
    ],
)
async def test_the_right_product_is_meant(shop, question, shown, said):
    run = await (await shop.visitor()).ask(question)
    assert said in run.text
    assert run.ids_in("products") == shown
