import pytest


@pytest.mark.parametrize(
    ("question", "shown", "said"),
    [
        ("where is my order?", ["ORD-1002", "ORD-1001"], "has shipped"),
        ("has my tent shipped yet", ["ORD-1001"], "1Z999AA10123456784"),
        ("what's in the order that's processing", ["ORD-1002"], "2 × Highland Merino Socks"),
        ("show my orders", ["ORD-1002", "ORD-1001", "ORD-1003"], "3 orders"),
        ("where is ORD-2001?", [], "couldn't find ORD-2001 on your account"),
        ("has ORD-1002 been cancelled?", ["ORD-1002"], "is processing"),
    ],
)
async def test_a_customer(demo, question, shown, said):
    run = await (await demo.john()).ask(question)
    assert [order["id"] for order in run.activities("order")] == shown
    assert said in run.text


async def test_a_guest_gives_number_and_email_one_at_a_time_and_sees_no_items(shopper):
    assert "order number" in (await shopper.ask("where's my order")).text
    assert "email address" in (await shopper.ask("1001")).text
    assert "ORD-1001 has shipped" in (await shopper.ask("it's john@example.com")).text
    run = await shopper.ask("what was in it")
    assert "signing in" in run.text
    assert "Alpine" not in run.raw


async def test_an_endless_order_number_is_just_not_found(shopper):
    run = await shopper.ask("order 123" + "-abcdefghij" * 12 + " a@example.com")
    assert (run.last["type"], run.activities("order")) == ("RUN_FINISHED", [])
    assert "couldn't find" in run.text


@pytest.mark.parametrize(
    "question", ["wheres my tent", "where is my stove", "my boots havent arrived"]
)
async def test_asking_after_ones_own_product_is_about_an_order(shopper, question):
    assert "order number" in (await shopper.ask(question)).text


@pytest.mark.parametrize(
    "address",
    ["my zip is 94110", "postcode SW1A1AA", "120 Main St, Austin 78701", "Austin, TX 78701"],
)
async def test_an_address_beside_an_email_holds_no_order_number(demo, address):
    run = await (await demo.visitor()).ask(f"where is my order? john@example.com, {address}")
    assert (run.calls, "order number" in run.text) == ([], True)
    run = await (await demo.visitor()).ask(f"1001 john@example.com, {address}")
    assert ("ORD-1001 has shipped" in run.text, len(run.calls)) == (True, 1)


@pytest.mark.parametrize(
    "question", ["will you have kayaks in 2027?", "I need 500 tents", "is there a 750 ml bottle?"]
)
async def test_a_year_or_a_count_beside_an_email_is_no_order_number(shopper, question):
    run = await shopper.ask(f"john@example.com, {question}")
    assert "order_id" not in str(run.calls)


@pytest.mark.parametrize(
    "lead", ["broken zip, 1001", "order 1001 carbon road bike", "I need 1001 tracked"]
)
async def test_an_order_number_is_not_taken_for_an_address_or_a_count(shopper, lead):
    assert "ORD-1001 has shipped" in (await shopper.ask(f"{lead} john@example.com")).text
