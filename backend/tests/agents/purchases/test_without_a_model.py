import pytest

from tests.support.order_shop import order_shop, sign_in


@pytest.fixture(scope="module")
async def shop(site_with_history):
    async with order_shop(site_with_history()) as host:
        yield host


@pytest.fixture(scope="module")
async def loja(site_with_history):
    catalog = "product_id,name,category,price\n1,Linen Shirt,camisas,40\n2,Wool Socks,meias,9\n"
    site = site_with_history('language = "pt-BR"\ncurrency = "BRL"', catalog)
    async with order_shop(site) as host:
        yield host


@pytest.mark.parametrize(
    ("question", "said"),
    [
        ("count my orders", "5 orders so far. Any cancelled or refunded orders are included"),
        ("count my orders since March 2024", "3 orders since March 1, 2024"),
        ("count my orders since March 2024", "One of your orders has no date"),
        ("how many orders have I placed, not counting cancelled ones?", "4 orders"),
        ("how many of my orders were cancelled?", "1 order so far. That counts only"),
        ("how much did I spend in 2024", "$1,097.30 from January 1, 2024 to December 31, 2024"),
        ("how much have I spent?", "are left out. One of your orders has no total"),
        ("how much did I spend in May 2024", "no amount to add up"),
        ("what did I spend on lamps?", "$30.10 on “lamps”"),
        ("what did I pay for the Desk Lamp?", "$30.10"),
        ("what did I spend on kettles?", "$55.55"),
        ("what did I spend on kayaks?", "no purchases matching “kayaks”"),
        ("how many shirts have I bought?", "26"),
        ("what's my average order?", "$369.77"),
        ("when did I last order?", "1004, from May 31, 2024"),
        ("when did I last buy socks?", "March 15, 2024"),
        ("what was my biggest order?", "$1,070.10"),
        ("my orders in the last 45 days", "no orders from"),
        ("show my spending by category", "couldn't work that one out"),
        ("how much have I spent per product?", "couldn't work that one out"),
        ("how much did I spend last summer?", "couldn't work that one out"),
        ("what did I spend on socks and kettles?", "$94.55 on “socks, kettles”"),
        ("what did I spend on everything but lamps?", "couldn't work that one out"),
        ("what did I spend on things other than lamps?", "couldn't work that one out"),
        ("how many of my orders were gifts?", "couldn't work that one out"),
        ("what was my second last order?", "couldn't work that one out"),
        ("what is the most I have spent on an order?", "largest order is 1001"),
        ("I can't remember, how much did I spend in 2024?", "$1,097.30"),
        ("how many items have I bought?", "quantity of 32"),
        ("how much did I spend on my first order?", "Its total is $1,070.10"),
        ("how many orders were delivered in March 2024?", "by the day that each was placed"),
    ],
)
async def test_an_answer(shop, question, said):
    run = await (await sign_in(shop)).ask(question)
    assert said in run.text
    assert (run.state["specialist"], run.verdicts) == ("purchases", [])
    assert "777" not in run.text + str(run.activities("table"))


async def test_the_card(shop):
    run = await (await sign_in(shop)).ask("my orders between March and May 2024")
    [table] = run.activities("table")
    assert [column["label"] for column in table["columns"]] == ["Order", "Date", "Status", "Total"]
    assert table["rows"] == [
        ["1004", "May 31, 2024", "Shipped", None],
        ["1003", "Apr 2, 2024", "Cancelled", "$30.00"],
        ["1002", "Mar 15, 2024", "Delivered", "$27.20"],
    ]


async def test_follow_ups(shop):
    ana = await sign_in(shop)
    await ana.ask("how much did I spend in 2023?")
    assert "$1,097.30" in (await ana.ask("and in 2024?")).text
    assert "$27.00 on “socks” from January 1, 2024" in (await ana.ask("what about socks?")).text
    assert (await ana.ask("are you open today?")).state["specialist"] != "purchases"
    await ana.ask("when did I last order?")
    assert "1004 has shipped" in (await ana.ask("where is it?")).text


@pytest.mark.parametrize(
    "question",
    [
        "where is my order?",
        "where are my orders from last week?",
        "cancel my last order",
        "what was my order total",
        "what did I buy in my last order?",
        "can I combine my orders from last week?",
        "how much did I pay for order 1002?",
        "how many days do I have to return what I bought?",
        "I bought socks in May, how many years is the guarantee?",
    ],
)
async def test_other_questions_are_left_alone(shop, question):
    assert (await (await sign_in(shop)).ask(question)).state["specialist"] != "purchases"


async def test_a_guest_is_asked_to_sign_in(shop):
    run = await (await shop.visitor()).ask("count my orders, I'm ana@example.com")
    assert "sign in" in run.text
    assert run.calls == []


@pytest.mark.parametrize(
    ("question", "said"),
    [
        ("conte meus pedidos desde março de 2024", "3 pedidos desde 1 de março de 2024"),
        ("quanto gastei em 2024?", "R$\xa01.097,30"),
        ("quanto gastei com meias?", "R$\xa039,00 com “meias”"),
        ("quantas camisas eu já comprei?", "26"),
        ("quando foi meu último pedido?", "1004, de 31 de maio de 2024"),
        ("meus pedidos entre março e maio de 2024", "3 pedidos de 1 de março de 2024 a 31"),
        ("qual o valor médio dos meus pedidos?", "R$\xa0369,77"),
        ("quanto gastei nos últimos três meses", "Não encontrei pedidos de"),
        ("quanto gastei com tudo menos meias?", "Não consegui"),
        ("quantos itens eu já comprei?", "32"),
        ("cadê meu pedido?", "1004"),
    ],
)
async def test_in_portuguese(loja, question, said):
    run = await (await sign_in(loja)).ask(question)
    assert said in run.text
    assert run.verdicts == []
