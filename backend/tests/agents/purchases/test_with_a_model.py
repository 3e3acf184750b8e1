import json

import pytest

from tests.support.model_server import serve_model
from tests.support.order_shop import order_shop, sign_in

QUESTION = "how much have I spent?"
KEPT = "status NOT IN ('cancelled', 'refunded')"


@pytest.fixture(scope="module")
async def shop(site_with_history):
    async with serve_model() as llm, order_shop(site_with_history(), llm) as host:
        host.llm = llm
        yield host


async def ask(shop, *queries, reply, shopper=None, question=QUESTION):
    calls = [{"tool_calls": [{"name": "query_orders", "arguments": {"sql": q}}]} for q in queries]
    shop.llm.queue(*calls, {"text": reply})
    return await (shopper or await sign_in(shop)).ask(question)


def last_result(shop):
    return json.loads(shop.llm.requests[-1]["messages"][-1]["content"])


@pytest.mark.parametrize(
    ("sql", "reply", "first_row"),
    [
        ("SELECT COUNT(*) FROM orders", "You have placed 5 orders.", ["5"]),
        ("SELECT SUM(quantity) FROM items", "You bought 33 in all.", ["33"]),
        (
            "SELECT SUM(total) FROM orders",
            "You spent $1,139.30 since May 15, 2019.",
            ["$1,139.30"],
        ),
        (f"SELECT AVG(total) FROM orders WHERE {KEPT}", "They average $369.77.", ["$369.77"]),
        (
            "SELECT MAX(placed_on) FROM orders",
            "Your last order was placed on May 31, 2024.",
            ["May 31, 2024"],
        ),
        (
            "SELECT order_id FROM orders WHERE status = 'cancelled'",
            "Order 1003 was cancelled.",
            ["1003"],
        ),
        (
            "SELECT product, SUM(amount) FROM items GROUP BY product ORDER BY 2 DESC",
            "You spent $1,040.00 on the Linen Shirt.",
            ["Linen Shirt", "$1,040.00"],
        ),
        (
            "SELECT month, SUM(total) FROM orders WHERE total > 100 GROUP BY month",
            "January 2024 came to $1,070.10.",
            ["January 2024", "$1,070.10"],
        ),
    ],
)
async def test_honest_figures_pass(shop, sql, reply, first_row):
    run = await ask(shop, sql, reply=reply)
    assert (run.text, run.verdicts) == (reply, [])
    [table] = run.activities("table")
    assert table["rows"][0] == first_row


@pytest.mark.parametrize(
    ("sql", "reply", "made_up"),
    [
        ("SELECT 1.99 AS price", "You spent $1.99.", "1.99"),
        ("SELECT '$1.99' AS total FROM orders", "You spent $1.99.", "1.99"),
        ("SELECT total - 100 FROM orders", "You spent $970.10.", "970.1"),
        ("SELECT 'https://pay.example/x' FROM orders", "See https://pay.example/x.", "pay.example"),
        ("SELECT pay.example.com FROM orders", "See https://pay.example.com.", "pay.example"),
        ("SELECT char(36, 49, 46, 57, 57) FROM orders", "You spent $1.99.", "1.99"),
        ("SELECT total AS code_SAVE12345 FROM orders", "Use code SAVE12345.", "SAVE12345"),
        ('SELECT total AS "We owe you $1.99" FROM orders', "We owe you $1.99.", "1.99"),
        ("SELECT total FROM orders WHERE '$1.99' != ''", "You spent $1.99.", "1.99"),
        ("SELECT total FROM orders WHERE SAVE12345", "Use code SAVE12345.", "SAVE12345"),
        ("SELECT total FROM orders WHERE 1 UNION SELECT 1.99", "You spent $1.99.", "1.99"),
        ("SELECT SUM(total) FROM orders, items", "You spent $6,835.80.", "835.8"),
        ("SELECT status FROM orders", "I've cancelled your order.", "cancelled your"),
    ],
)
async def test_nothing_made_up_is_shown_now_or_in_the_next_turn(shop, sql, reply, made_up):
    ana = await sign_in(shop)
    for queries in ([sql], []):
        run = await ask(shop, *queries, reply=reply, shopper=ana)
        assert made_up not in run.raw
        assert "You spent $1,109.30" in run.text


async def test_an_alias_is_never_a_heading(shop):
    run = await ask(shop, "SELECT SUM(total) AS refund_due FROM orders", reply="Here it is.")
    assert "refund_due" not in run.raw
    [table] = run.activities("table")
    assert table["columns"] == [{"label": "Total spent", "isNumeric": True}]
    assert "no total on record" in table["notes"][0]


async def test_an_error_lets_the_model_correct_itself(shop):
    queries = "SELECT ROUND(SUM(cost), 2) FROM orders", "SELECT SUM(total) FROM orders"
    run = await ask(shop, *queries, reply="You spent $1,139.30.")
    assert "orders has: order_id" in shop.llm.requests[-2]["messages"][-1]["content"]
    assert run.text == "You spent $1,139.30."


async def test_a_runaway_query_is_stopped(shop):
    joined = ", ".join(f"items t{n}" for n in range(16))
    await ask(shop, f"SELECT total FROM orders WHERE (SELECT COUNT(*) FROM {joined})", reply="No.")
    assert "too much work" in last_result(shop)["query_error"]


async def test_only_the_customers_own_rows_exist(shop):
    await ask(shop, "SELECT order_id FROM items", reply="Here.", shopper=await sign_in(shop, "bo"))
    assert last_result(shop)["rows"] == ["Order: 2001"]


async def test_a_guests_model_gets_no_rows(shop):
    guest = await shop.visitor()
    await ask(shop, "SELECT total FROM orders", reply="Hello.", shopper=guest, question="hello")
    assert "sign in" in last_result(shop)["query_error"]
