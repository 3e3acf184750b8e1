from contextlib import AsyncExitStack, ExitStack
from itertools import count, islice

import pytest
from structlog.testing import capture_logs

from deskhand.api.stream_seats import StreamSeats
from deskhand.business.settings import Limits
from deskhand.commerce.order_book import Asker
from deskhand.conversations.entries import entries_after
from deskhand.identity.visitors import Visitor
from deskhand.kit.errors import RateLimitedError
from deskhand.kit.outbox import outbox
from tests.support.deskhand import Shopper, refusal, serving
from tests.support.handoffs import say, waiting, whole
from tests.support.mail import mail_server
from tests.support.order_shop import CATALOG
from tests.support.polling import eventually
from tests.support.shops import UNLIMITED, write_shop
from tests.support.staff import first_admin

LONGEST = 40_000
SMALL = f"{UNLIMITED}thread_length = {LONGEST}\nstreams = 5\nstreams_per_visitor = 2"
LONG_MESSAGE = "Tell me about the desk lamp. " * 60


@pytest.fixture(scope="module")
async def host(tmp_path_factory):
    site = write_shop(tmp_path_factory.mktemp("small"), SMALL, catalog=CATALOG)
    async with serving(site) as host:
        await first_admin(host)
        yield host


async def fill(shopper):
    for _ in range(50):
        response = await shopper.post("/api/agent", shopper.body(LONG_MESSAGE))
        if not response.is_success:
            return response
    raise AssertionError("The thread never filled.")


async def test_a_full_thread_takes_no_message_but_can_be_read_and_answered_by_staff(host):
    shopper = await host.visitor()
    first = await shopper.ask("Hello", run="first")
    assert refusal(await fill(shopper)) == (413, "thread_full")
    assert (await shopper.ask("Hello", run="first")).events == first.events
    await say(host.admin, shopper, "I can still help.")
    assert (await whole(shopper.follow())).text.endswith("I can still help.")
    assert (await shopper.post("/api/chat", {"message": "Hello"})).is_success


async def test_withdrawn_replies_count_towards_a_thread_s_size(llm, tmp_path):
    llm.queue(*[{"text": "It is a fine lamp. It costs $1.23 today."}] * 50)
    site = write_shop(tmp_path, SMALL, catalog=CATALOG)
    async with serving(site, **llm.settings) as host:
        shopper = await host.visitor()
        assert refusal(await fill(shopper)) == (413, "thread_full")
        stored = await host.deskhand.database.run(entries_after, shopper.thread, 0, "staff")
    assert any(entry.type == "MESSAGES_SNAPSHOT" for entry in stored)
    assert sum(len(entry.body) for entry in stored) < 2 * LONGEST


async def chatting(host, address):
    shopper = await host.visitor()
    shopper.headers["X-Forwarded-For"] = address
    await shopper.ask("Hello")
    return shopper


async def try_to_follow(shopper):
    path = f"/api/threads/{shopper.thread}/events"
    async with shopper.http.stream("GET", path, headers=shopper.headers) as response:
        if response.is_success:
            return "open"
        await response.aread()
    assert refusal(response) == (429, "too_many_streams")
    assert response.headers["Retry-After"] == "25"
    return response.json()["error"]["message"]


async def test_streams_are_limited_by_visitor_by_address_and_in_all(host):
    await eventually(lambda: host.deskhand.turns._log.follower_count() <= 0)
    ana, bo, cy, di = [await chatting(host, f"192.0.2.{n}") for n in (1, 1, 2, 3)]
    async with AsyncExitStack() as stack:
        for opening, refused, cause in (
            ([ana, ana], ana, "This visitor"),
            ([bo], bo, "This address"),
            ([cy, cy], di, "The server"),
        ):
            for shopper in opening:
                await stack.enter_async_context(shopper.follow())
            assert cause in await try_to_follow(refused)
        assert (await ana.ask("Hello")).last["type"] == "RUN_FINISHED"
        await stack.enter_async_context(host.admin.follow(f"/threads/{ana.thread}/events"))

    async def has_room():
        return await try_to_follow(ana) == "open"

    await eventually(has_room)


def test_feeds_leave_open_files_for_other_work_and_the_log_says_so(monkeypatch):
    monkeypatch.setattr("os.sysconf", lambda _: 1024)
    with capture_logs() as logged:
        seats = StreamSeats(Limits())
    assert [(line["event"], line["streams"]) for line in logged] == [("few_open_files", 524)]
    askers = (Asker(Visitor(str(number)), str(number)) for number in count())
    with ExitStack() as stack:
        for asker in islice(askers, 524):
            stack.enter_context(seats.for_a_feed(asker))
        with pytest.raises(RateLimitedError):
            stack.enter_context(seats.for_a_feed(next(askers)))


async def test_one_guest_cannot_use_up_the_alerts_about_others(tmp_path):
    async def ask_for_people(guest, times):
        for _ in range(times):
            await waiting(host, Shopper(host.http, guest.headers["Authorization"].split()[1]))
        return len(await host.deskhand.database.run(lambda db: db.execute(outbox.select()).all()))

    async with (
        mail_server() as inbox,
        serving(write_shop(tmp_path, UNLIMITED), **inbox.settings) as host,
    ):
        inbox.refusal = "451 Not now"  # So that they stay in the outbox, to be counted.
        await first_admin(host)
        assert await ask_for_people(await host.visitor(), 8) == 5
        assert [await ask_for_people(await host.visitor(), 5) for _ in range(4)] == [10, 15, 20, 20]
        elsewhere = await host.visitor()
        elsewhere.headers["X-Forwarded-For"] = "192.0.2.1"
        await waiting(host, elsewhere)
        assert await ask_for_people(elsewhere, 0) == 21
