"""A replica is a process here, and is killed, frozen or told to stop."""

import signal

import psycopg

from tests.support.club import TENNIS, killed_during_a_booking, running_club
from tests.support.deskhand import TERMINAL, refusal
from tests.support.handoffs import whole
from tests.support.order_shop import order_site
from tests.support.polling import eventually
from tests.support.replicas import at, replica, replica_process

HELD = {"text": "We have a lovely lamp in the shop.", "hold_after": 4}


async def test_a_frozen_replica_loses_its_run_and_nothing_else(llm, postgres_url, tmp_path):
    def is_waiting():
        waiting = "SELECT 1 FROM pg_locks WHERE NOT granted AND relation = 'events'::regclass"
        return blocker.execute(waiting).fetchone()

    site = order_site(tmp_path)
    llm.queue(HELD, {"text": "From the survivor."}, {"text": "Awake again."})
    async with replica_process(site, postgres_url, llm) as frozen:
        shopper = await frozen.visitor()
        async with shopper.start("Got any lamps?", run="r") as stream:
            await stream.until("TEXT_MESSAGE_CONTENT")
            # It freezes inside a transaction, which holds the number of the next event.
            with psycopg.connect(postgres_url) as blocker:
                blocker.execute("LOCK events IN SHARE MODE")
                llm.release()
                await eventually(is_waiting)
                frozen.process.send_signal(signal.SIGSTOP)
            async with replica(site, postgres_url, llm, replica_timeout=1) as survivor:
                ended = await at(survivor, shopper).ask("Got any lamps?", run="r")
                assert (await at(survivor, shopper).ask("hello")).text == "From the survivor."
            frozen.process.send_signal(signal.SIGCONT)
            assert (await stream.to_the_end()).events == ended.events
        assert (await shopper.ask("hello")).text == "Awake again."
        log = await whole(shopper.follow())
    assert [kind for kind in log.types if kind in TERMINAL] == ["RUN_ERROR", *["RUN_FINISHED"] * 2]
    assert ended.last["code"] == "interrupted"


async def test_a_killed_replicas_call_is_not_made_again(postgres_url, tmp_path):
    async with running_club() as club:
        site = club.site(tmp_path)
        async with replica_process(site, postgres_url) as doomed:
            guest, action, body = await killed_during_a_booking(doomed, club)
        async with replica(site, postgres_url, replica_timeout=1) as survivor:
            guest = at(survivor, guest)
            assert (await guest.cancel()).status_code == 204
            run = await guest.send(body)
            again = await guest.post("/api/agent", guest.answer_body(action, values=TENNIS))
        assert (run.action["status"], run.last["code"]) == ("unknown", "outcome_unknown")
        assert (refusal(again), len(await club.calls())) == ((409, "action_settled"), 1)


async def test_on_sigterm_a_live_answer_is_finished(llm, postgres_url, tmp_path):
    async def is_unready():
        return (await host.http.get("/readyz")).status_code == 503

    llm.queue(HELD)
    async with replica_process(order_site(tmp_path), postgres_url, llm) as host:
        shopper, late = await host.visitor(), await host.visitor()
        async with shopper.start("Got any lamps?") as stream:
            await stream.until("TEXT_MESSAGE_CONTENT")
            host.process.terminate()
            await eventually(is_unready)
            refused = await late.post("/api/agent", late.body("hello"))
            llm.release()
            run = await stream.to_the_end()
        await host.process.wait()
    assert (refusal(refused), refused.headers["Retry-After"]) == ((503, "shutting_down"), "1")
    assert (run.text, run.last["type"]) == (HELD["text"], "RUN_FINISHED")
    with psycopg.connect(postgres_url) as connection:
        assert connection.execute("SELECT * FROM replicas").fetchall() == []


async def test_an_answer_that_outlasts_the_drain_is_ended(llm, postgres_url, tmp_path):
    llm.queue(HELD)
    async with replica(order_site(tmp_path), postgres_url, llm, drain_seconds=0.2) as host:
        shopper = await host.visitor()
        async with shopper.start("Got any lamps?") as stream:
            await stream.until("TEXT_MESSAGE_CONTENT")
            host.server.should_exit = True
            assert (await stream.to_the_end()).last["code"] == "interrupted"
