"""The database goes while a run still has work of its own for it."""

import asyncio

from structlog.testing import capture_logs

from tests.support.club import BOOK, TENNIS, running_club
from tests.support.polling import eventually
from tests.support.replicas import replica


async def until_the_run_needs_it(host, lines):
    def is_waited_for_twice():  # The event log waits too.
        return [line["event"] for line in lines].count("waiting_for_the_database") > 1

    await eventually(lambda: is_waited_for_twice() or not host.deskhand.turns.is_answering)


async def test_a_call_that_was_made_is_not_reported_as_a_failure(postgres, postgres_url, tmp_path):
    async with running_club() as club:
        async with replica(club.site(tmp_path), postgres_url) as host:
            guest = await host.visitor()
            action = (await guest.ask(BOOK)).action
            await club.behave("holding")
            approving = asyncio.create_task(guest.approve(action, values=TENNIS))
            await club.held()
            with capture_logs() as lines, postgres.stopped():
                await club.release()
                await until_the_run_needs_it(host, lines)
            run = await approving
        assert (run.action["status"], run.last["type"]) == ("done", "RUN_FINISHED")
        assert len(await club.calls()) == 1
