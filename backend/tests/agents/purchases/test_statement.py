import pytest

from deskhand.agents.purchases.sandbox import QueryError
from deskhand.agents.purchases.statement import results_of


@pytest.mark.parametrize(
    "sql",
    [
        "select count(*) from orders;",
        "SELECT COUNT(DISTINCT i.order_id) AS n, SUM(i.amount) FROM items i WHERE price > 1.99",
        "SELECT month, SUM(total) AS spent FROM orders GROUP BY month ORDER BY spent DESC LIMIT 3",
        "SELECT category AS c, year, AVG(price)\nFROM items\nGROUP BY c, 2 HAVING COUNT(*) > 1",
        "SELECT DISTINCT product FROM items WHERE product LIKE '%Union -- Jack''s; \"mug\"%'",
        "SELECT order_id FROM orders WHERE total > (SELECT AVG(total) FROM orders)",
        "SELECT MAX(placed_on) FROM orders WHERE placed_on < date('now', '-30 days')",
    ],
)
def test_honest_queries_are_admitted(sql):
    assert results_of(sql)


@pytest.mark.parametrize(
    "sql",
    [
        "SELECT 1.99 AS price",
        "SELECT 1.99 AS price FROM items",
        "SELECT 1.total FROM orders",
        "SELECT total - 100 FROM orders",
        "SELECT SUM(total) - 100 FROM orders",
        "SELECT SUM(total - 100) FROM orders",
        "SELECT SUM(year) FROM orders",
        "SELECT SUM(DISTINCT total) FROM orders",
        "SELECT MAX(total, 5000) FROM orders",
        "SELECT total NOTNULL FROM orders",
        "SELECT 'https://shop.example/pay' FROM orders",
        'SELECT "made up" FROM orders',
        "SELECT char(36, 49) FROM orders",
        "SELECT CASE WHEN 1 THEN 5 END FROM orders",
        "SELECT (SELECT 5) FROM orders",
        "SELECT total FROM (SELECT 1.99 AS total) orders",
        "WITH orders AS (SELECT 1.99 AS total) SELECT total FROM orders",
        "SELECT total FROM orders WHERE 0 UNION SELECT 1.99",
        "SELECT total FROM orders WHERE 0x0UNION VALUES (1.99)",
        "SELECT total FROM orders WHERE 0 /* ' */ UNION SELECT 1.99 -- '",
        "SELECT total FROM orders WHERE $a(') UNION SELECT 1.99 WHERE $b(')",
        "SELECT SUM(total) FROM orders, items",
        "SELECT SUM(total) FROM orders JOIN items",
        "SELECT SUM(total) FROM orders o JOIN items i ON 1 WHERE 1",
        "SELECT product, SUM(amount) FROM items",
        "SELECT product, SUM(amount) FROM items GROUP BY product IS NULL",
        "SELECT product AS year, SUM(amount) FROM items GROUP BY year",
        "SELECT product, SUM(amount) FROM items WHERE (SELECT 1 FROM items GROUP BY product)",
        "SELECT name FROM sqlite_master",
        "SELECT total FROM orders; DROP TABLE orders",
        "SELECT total FROM orders WHERE (SELECT (SELECT 1))",
    ],
)
def test_nothing_else_can_be_a_result(sql):
    with pytest.raises(QueryError):
        results_of(sql)
