import asyncio
import time
from contextlib import closing

import pytest

from deskhand.commerce.order_book import FailedTries
from deskhand.kit.database import Database
from deskhand.kit.errors import RateLimitedError
from deskhand.kit.hits import hits, sweep_hits
from deskhand.kit.rates import per_minute
from deskhand.kit.throttle import Counter, Throttle
from tests.support.switches import run_all_work_twice


def throttle_on(database, most=5, name="tries"):
    return Throttle(Counter(database), name, per_minute(most))


async def admitted(*tries):
    results = await asyncio.gather(*tries, return_exceptions=True)
    assert all(r is None or isinstance(r, RateLimitedError) for r in results), results
    return results.count(None)


def rows(database):
    return database.run_now(lambda db: db.execute(hits.select()).all())


@pytest.fixture
def three(postgres_url):
    """As three replicas have it open."""
    with (
        closing(Database(postgres_url)) as a,
        closing(Database(postgres_url)) as b,
        closing(Database(postgres_url)) as c,
    ):
        yield a, b, c


async def test_tries_made_all_at_once_on_three_replicas_get_exactly_the_limit(three):
    throttles = [throttle_on(database, 20) for database in three]
    assert await admitted(*(t.admit("key", "No.") for t in throttles * 20)) == 20


async def test_so_do_failed_look_ups(three):
    counts = [FailedTries(database) for database in three] * 10
    tries = (each.count(str(n), {"visitor": str(n), "order": "1"}) for n, each in enumerate(counts))
    assert sum(await asyncio.gather(*tries)) == 10


async def test_keys_and_names_are_counted_apart_and_can_be_forgotten(database):
    first, second = throttle_on(database, 1), throttle_on(database, 1, "others")
    odd = "\x00\ud800" + "é" * 5000
    assert await admitted(first.admit("a", ""), first.admit(odd, ""), second.admit("a", "")) == 3
    with pytest.raises(RateLimitedError) as refused:
        await first.admit("a", "No.")
    assert 1 <= refused.value.retry_after <= 61
    await first.forget("a")
    assert await admitted(first.admit("a", ""), first.admit(odd, "")) == 1


async def test_a_transaction_that_is_run_again_counts_once(database_url, monkeypatch):
    run_all_work_twice(monkeypatch)
    with closing(Database(database_url)) as database:
        throttle = throttle_on(database)
        assert await admitted(*(database.run(throttle.admit_in, "a", "") for _ in range(9))) == 5
        assert await admitted(*(throttle.admit("b", "") for _ in range(9))) == 5


async def test_a_transaction_that_is_undone_still_counts(database):
    throttle = throttle_on(database, 1)

    def fail(db):
        throttle.admit_in(db, "key", "No.")
        raise ValueError

    with pytest.raises(ValueError):
        await database.run(fail)
    with pytest.raises(RateLimitedError):
        await database.run(fail)


async def test_counts_name_nobody_and_lapse_and_are_swept(three, monkeypatch):
    database, later = three[0], time.time() + 62
    throttle = throttle_on(database, 1)
    assert await admitted(throttle.admit("ana@example.com", ""), throttle.admit("b", "")) == 2
    await database.run(sweep_hits)
    assert len(rows(database)) == 2
    assert "example" not in repr(rows(database))
    monkeypatch.setattr(time, "time", lambda: later)
    await throttle.admit("b", "")
    await database.run(sweep_hits)
    assert len(rows(database)) == 1


@pytest.mark.sqlite
async def test_sqlite_is_not_asked(tmp_path):
    database = Database(f"sqlite:///{tmp_path}/own.db")
    database.close()
    throttle = throttle_on(database)
    assert await admitted(*(throttle.admit("key", "") for _ in range(9))) == 5
