import asyncio
import sqlite3
from contextlib import aclosing, closing
from functools import partial
from itertools import count

import pytest
from ag_ui.core import CustomEvent
from hypothesis import given
from hypothesis import strategies as st
from sqlalchemy.exc import OperationalError

from deskhand.conversations.entries import entries_after, make_entry
from deskhand.conversations.log import EventLog
from deskhand.conversations.threads import create_thread
from deskhand.identity.visitors import Visitor
from deskhand.kit.database import Database

_thread_numbers = count()


@pytest.fixture(scope="module")
def database(tmp_path_factory):
    with closing(Database(f"sqlite:///{tmp_path_factory.mktemp('log')}/log.db")) as database:
        yield database


def new_thread(database):
    thread = f"t{next(_thread_numbers)}"
    database.run_now(create_thread, Visitor("v"), thread, "title", {})
    return thread


def entry(thread, number, audience="shopper"):
    return make_entry(thread, number, CustomEvent(name="n", value=number), audience)


async def read_all(log, thread, after):
    async with aclosing(log.follow(thread, after)) as batches:
        return [item.id async for batch in batches for item in batch]


STEPS = st.lists(
    st.sampled_from(["shopper", "staff", "other thread", "yield", "commit"]) | st.integers(0, 12),
    max_size=40,
)


@given(STEPS)
def test_whenever_a_reader_joins_it_gets_each_later_event_once_and_in_order(database, steps):
    async def play():
        log, thread, other = EventLog(database), new_thread(database), new_thread(database)
        public, readers = [], []
        for number, step in enumerate(steps, 1):
            if isinstance(step, int):
                readers.append((step, asyncio.create_task(read_all(log, thread, after=step))))
            elif step in ("yield", "commit"):
                await (asyncio.sleep(0) if step == "yield" else log.committed())
            elif step == "other thread":
                log.append(entry(other, number))
            else:
                log.append(entry(thread, number, step))
                public += [number] * (step == "shopper")
        await log.committed()
        log.close()
        for after, reader in readers:
            assert await reader == [number for number in public if number > after]

    with asyncio.Runner(loop_factory=asyncio.new_event_loop) as runner:
        runner.run(play())


async def test_a_long_thread_is_read_whole(database):
    log, thread = EventLog(database), new_thread(database)
    for number in range(1, 1202):
        log.append(entry(thread, number))
    await log.committed()
    log.close()
    assert await read_all(log, thread, after=1) == list(range(2, 1202))


async def test_a_failed_commit_is_tried_again_and_is_not_published_meanwhile(database):
    def fail_once(failures, _db):
        if failures:
            raise OperationalError("INSERT", {}, sqlite3.OperationalError(failures.pop()))

    log, thread = EventLog(database), new_thread(database)
    async with aclosing(log.follow(thread, 0)) as batches:
        reading = asyncio.ensure_future(anext(batches))
        await database.run(entries_after, thread, 0, "shopper")
        log.append(entry(thread, 1), along_with=partial(fail_once, ["disk is full"]))
        assert (
            await reading
            == database.run_now(entries_after, thread, 0, "shopper")
            == [entry(thread, 1)]
        )
