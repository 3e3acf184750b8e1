"""A run lives on one replica, and is followed and controlled on another."""

import asyncio
from contextlib import AsyncExitStack

import pytest

from deskhand.conversations import log as log_module
from deskhand.kit.errors import UnknownOutcomeError
from deskhand.turns import run_writer
from tests.support.agents import calling, reply, state
from tests.support.deskhand import TERMINAL, refusal
from tests.support.handoffs import do, owners, seen_by, whole
from tests.support.order_shop import sign_in
from tests.support.replicas import at, replica
from tests.support.staff import member

HELD = {"text": "We have a lovely lamp in the shop.", "hold_after": 4}
LAMPS = "Got any lamps?"


@pytest.fixture
def llm(cluster):
    cluster.llm.reset(HELD, {"text": "Hello again."})
    return cluster.llm


@pytest.fixture
async def here(cluster):
    return await cluster.a.visitor()


@pytest.fixture
def there(cluster, here):
    return at(cluster.b, here)


@pytest.fixture(scope="module")
async def dana(cluster):
    return await member(cluster.b)


async def test_a_stream_is_resumed_and_its_run_repeated_elsewhere(llm, here, there):
    async with here.start(LAMPS, run="r") as stream:
        before = await stream.until("TEXT_MESSAGE_CONTENT")
    async with there.follow(after=before.ids[-1]) as rest, there.start(LAMPS, run="r") as again:
        assert refusal(await there.post("/api/agent", there.body("hi"))) == (409, "run_in_progress")
        llm.release()
        after, repeated = await rest.until(*TERMINAL), await again.to_the_end()
    assert before.events + after.events == repeated.events == (await whole(here.follow())).events
    assert (repeated.text, len(llm.requests)) == (HELD["text"], 1)


async def test_a_run_is_stopped_from_elsewhere(llm, here, there):
    async with here.start(LAMPS) as stream:
        await stream.until("TEXT_MESSAGE_CONTENT")
        assert (await there.cancel()).status_code == 204
        assert (await there.ask("hello")).text == "Hello again."
        await llm.hung_up()
        assert (await stream.to_the_end()).last["outcome"] == {"type": "cancelled"}


async def test_staff_take_over_from_elsewhere(llm, here, dana):
    async with here.start(LAMPS) as stream:
        await stream.until("TEXT_MESSAGE_CONTENT")
        await do(dana, here, "reply", text="Dana here.", lastEventId=0, force=True)
        assert (await stream.to_the_end()).last["metadata"] == {"stoppedBy": "staff"}
    log = await whole(here.follow())
    assert log.text.endswith("Dana here.")
    assert owners(log) == ["bot", "staff"]


async def test_the_inbox_hears_of_a_chat_elsewhere(cluster, here, dana):
    cluster.llm.reset({"text": "Hello."})
    async with dana.follow("/inbox/changes") as changes:
        signals = (line async for line in changes.response.aiter_lines() if line == "data: {}")
        await anext(signals)
        await here.ask("hello zanzibar")
        while not (found := (await dana.get("/inbox", q="zanzibar")).json()["conversations"]):
            await anext(signals)
    assert [conversation["id"] for conversation in found] == [here.thread]


async def test_a_note_waits_for_a_run_elsewhere(llm, here, dana):
    async with here.start(LAMPS) as stream:
        await stream.until("TEXT_MESSAGE_CONTENT")
        noting = asyncio.create_task(do(dana, here, "note", text="A regular."))
        async with dana.follow(f"/threads/{here.thread}/events") as view:
            llm.release()
            await noting
            await view.until(*TERMINAL)
            assert "A regular." in (await view.until(*TERMINAL)).raw
        assert (await stream.to_the_end()).text == HELD["text"]
    assert view.seen.events == (await seen_by(dana, here)).events


async def test_of_two_approvals_at_once_one_counts(cluster):
    cluster.llm.reset({"status": 400})
    ana = await sign_in(cluster.a)
    action = (await ana.ask("Cancel order 1001")).action
    answers = await asyncio.gather(
        *(at(h, ana).post("/api/agent", ana.answer_body(action)) for h in (cluster.a, cluster.b))
    )
    assert sorted(answer.status_code for answer in answers) == [200, 409]
    assert (await whole(ana.follow())).action["status"] == "requested"


async def test_an_agent_follows_its_task_elsewhere(cluster, llm):
    async with calling(cluster.a) as first, calling(cluster.b, first.key) as second:
        task = await first.send(LAMPS, at_once=True)
        await llm.held()
        following = second.subscribe(task)
        await following.first()
        llm.release()
        task = await following.until()
    assert (state(task), reply(task)) == ("completed", HELD["text"])


async def test_nothing_is_lost_with_the_notifications(cluster, postgres, llm, here, there):
    async with here.start(LAMPS) as stream, there.follow() as elsewhere:
        await elsewhere.until("TEXT_MESSAGE_CONTENT")
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(cluster.a.deskhand.turns._replicas, "tell", lambda *_: None)
            llm.release()
            run = await stream.to_the_end()
        postgres.administer(
            "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE query LIKE 'LISTEN%' "
            f"AND application_name LIKE '%{cluster.b.deskhand.database.id}'"
        )
        assert (await elsewhere.until(*TERMINAL)).events == run.events


async def test_idle_followers_cost_no_queries(cluster, monkeypatch, here, there):
    def noting(db, thread_id, *more):
        read.append(thread_id)
        return entries_after(db, thread_id, *more)

    cluster.llm.reset({"text": "Hello."}, {"text": "Hello."})
    read, entries_after = [], log_module.entries_after
    await here.ask("hello")
    other = await cluster.a.visitor()
    async with AsyncExitStack() as stack:
        for _ in range(20):
            await (await stack.enter_async_context(there.follow())).until(*TERMINAL)
        monkeypatch.setattr(log_module, "entries_after", noting)
        cluster.b.deskhand.turns._replicas._hear("doubt")
        await other.ask("hello")
        await whole(at(cluster.b, other).follow())
    assert set(read) == {other.thread}


async def test_a_replica_that_comes_and_goes_leaves_live_runs_alone(cluster, llm, here):
    async with here.start(LAMPS) as stream:
        await stream.until("TEXT_MESSAGE_CONTENT")
        async with replica(cluster.site, cluster.url, llm):
            pass
        llm.release()
        assert (await stream.to_the_end()).text == HELD["text"]


async def test_a_run_whose_admission_was_not_answered_still_ends(cluster, monkeypatch, here, there):
    async def lose_the_answer(work, *arguments):
        result = await run(work, *arguments)
        if hasattr(result, "screened"):
            raise UnknownOutcomeError
        return result

    run, body = cluster.a.deskhand.database.run, here.body(LAMPS)
    monkeypatch.setattr(cluster.a.deskhand.database, "run", lose_the_answer)
    assert refusal(await here.post("/api/agent", body)) == (503, "database_unavailable")
    repeated = await there.send(body)
    assert (repeated.types, repeated.last["code"]) == (["RUN_STARTED", "RUN_ERROR"], "interrupted")


async def test_a_run_whose_end_is_refused_ends_all_the_same(cluster, monkeypatch, here):
    def always_refuse(db, facts):
        if facts.outcome != "failed":
            raise ValueError
        insert_facts(db, facts)

    cluster.llm.reset({"text": "Hello."}, {"text": "Hello again."})
    insert_facts = run_writer.insert_facts
    with monkeypatch.context() as patch:
        patch.setattr(run_writer, "insert_facts", always_refuse)
        assert (await here.ask("hello")).last["code"] == "interrupted"
    assert (await here.ask("hello")).text == "Hello again."


async def test_a_restart_of_the_database_costs_no_answer(postgres, llm, here, there):
    async with here.start(LAMPS) as stream, there.follow() as elsewhere:
        await elsewhere.until("TEXT_MESSAGE_CONTENT")
        await llm.held()
        with postgres.stopped():
            llm.release()
            assert (await there.get("/api/threads")).status_code == 503
        run = await stream.to_the_end()
        assert (await elsewhere.until(*TERMINAL)).events == run.events
    assert (run.text, run.last["type"]) == (HELD["text"], "RUN_FINISHED")
