"""A limit on the size of its files stands in for a full disk, under a server's own process."""

import resource
import subprocess
import sys

import pytest

from tests.support.deskhand import refusal
from tests.support.handoffs import whole
from tests.support.order_shop import order_site
from tests.support.process import served

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="It needs prlimit and /dev/full.")

HELD = {"text": "We have a lovely lamp in the shop.", "hold_after": 4}


async def test_an_answer_waits_for_room_and_a_new_message_is_refused(llm, tmp_path):
    def limit_files(size):
        resource.prlimit(host.process.pid, resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))

    llm.queue(HELD, {"text": "Hello again."})
    async with served(
        order_site(tmp_path).folder, "--data", tmp_path / "data", **llm.variables
    ) as host:
        shopper, late = await host.visitor(), await host.visitor()
        body = late.body("hello")
        async with shopper.start("Got any lamps?") as stream:
            await stream.until("TEXT_MESSAGE_CONTENT")
            limit_files(1)
            llm.release()
            refused = await late.post("/api/agent", body)
            await host.process.stderr.readuntil(b"waiting_for_the_database")
            limit_files(resource.RLIM_INFINITY)
            run = await stream.to_the_end()
        assert refusal(refused) == (503, "database_unavailable")
        assert refused.headers["Retry-After"]
        assert (run.text, run) == (HELD["text"], await whole(shopper.follow()))
        assert (await late.send(body)).text == "Hello again."


def test_a_log_that_cannot_be_written_stops_no_work():
    program = """
import os, structlog
from deskhand.kit.logging import configure_logging
configure_logging()
structlog.get_logger().error("waiting_for_the_database")
os.write(1, b"went on")
"""
    with open("/dev/full", "wb") as full:  # noqa: PTH123
        ran = subprocess.run([sys.executable, "-c", program], stderr=full, stdout=subprocess.PIPE)
    assert ran.stdout == b"went on"
