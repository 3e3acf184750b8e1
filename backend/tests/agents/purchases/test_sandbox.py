import sqlite3

import pytest

from deskhand.agents.purchases.sandbox import QueryError, Table, select

TABLES = [Table("t", {"n": "NUMERIC", "s": "TEXT"}, [(0.1, "x" * 200)] * 1000)]


def test_money_is_added_exactly():
    assert select(TABLES, "SELECT SUM(n), AVG(n) FROM t", 1).rows == [(100.0, 0.1)]


def test_rows_are_limited():
    selected = select(TABLES, "SELECT a.n FROM t a, t b, t c", 20)
    assert (len(selected.rows), selected.has_more) == (20, True)


@pytest.mark.parametrize(
    ("sql", "said"),
    [
        ("DELETE FROM t", "not authorized"),
        ("UPDATE t SET n = 1", "not authorized"),
        ("CREATE TEMP TABLE u (n)", "not authorized"),
        ("ATTACH ':memory:' AS other", "not authorized"),
        ("PRAGMA hard_heap_limit = 1", "not authorized"),
        ("SELECT * FROM pragma_database_list", "not authorized|vtable"),
        ("SELECT 1; SELECT 2", "one statement"),
        ("SELECT '\0'", "null character"),
        ("SELECT '\ud800'", "surrogates"),
        ("SELECT missing FROM t", "no such column: missing"),
        ("WITH RECURSIVE r(n) AS (SELECT 1 UNION ALL SELECT n FROM r) SELECT 1 FROM r", "author"),
        ("SELECT COUNT(*) FROM t a, t b, t c, t d", "too much work"),
        ("SELECT a.s || b.s FROM t a, t b, t c ORDER BY 1", "too much work"),
        ("SELECT zeroblob(1000000000)", "not authorized"),
        ("SELECT randomblob(1000000000)", "not authorized"),
        ("SELECT printf('%.1000000000c', 'x')", "not authorized"),
        ("SELECT group_concat(s) FROM t", "not authorized"),
        ("SELECT " + " || ".join("s" * 20) + " FROM t", "too big"),
    ],
)
def test_what_is_refused(sql, said):
    with pytest.raises(QueryError, match=said):
        select(TABLES, sql, 20)


def test_no_limit_reaches_another_database():
    select(TABLES, "SELECT 1", 1)
    other = sqlite3.connect(":memory:")
    assert other.execute("SELECT length(randomblob(5000000))").fetchall() == [(5_000_000,)]
    other.close()
