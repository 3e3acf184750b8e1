"""However a run is disturbed, it ends in exactly one terminal event."""

import signal

import pytest

from deskhand.agents.tools.products import SearchProducts
from tests.support.deskhand import TERMINAL, Shopper
from tests.support.process import served

HELD = {"text": "We have two lovely tents in the shop.", "hold_after": 4}


async def test_a_dropped_connection_resumes_with_nothing_lost_or_doubled(llm, with_model):
    llm.queue(HELD)
    shopper = await with_model.visitor()
    async with shopper.start("Got any tents?", run="r") as stream:
        before = await stream.until("TEXT_MESSAGE_CONTENT")
    async with shopper.follow(after=before.ids[-1]) as stream:
        llm.release()
        after = await stream.until(*TERMINAL)
    whole = await shopper.ask("Got any tents?", run="r")
    assert before.events + after.events == whole.events
    assert whole.text == HELD["text"]
    assert len(llm.requests) == 1


async def test_one_run_at_a_time_and_stop_really_stops_the_model(llm, with_model):
    llm.queue(HELD, {"text": "Hello again."})
    shopper = await with_model.visitor()
    async with shopper.start("Got any tents?") as stream:
        await stream.until("TEXT_MESSAGE_CONTENT")
        second = await shopper.post("/api/agent", shopper.body("hello"))
        assert (second.status_code, second.json()["error"]["code"]) == (409, "run_in_progress")
        assert (await shopper.cancel()).status_code == 204
        await llm.hung_up()
        run = await stream.to_the_end()
    assert run.types[-3:] == ["TEXT_MESSAGE_END", "SUBAGENT_FINISHED", "RUN_FINISHED"]
    assert run.last["outcome"] == {"type": "cancelled"}
    assert (await shopper.cancel()).status_code == 204
    assert (await shopper.ask("hello")).text == "Hello again."


async def test_a_fault_ends_the_run_without_showing_its_cause(shopper, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(SearchProducts, "search", lambda *_: {}["secret-cause"])
        run = await shopper.ask("Got any tents?")
    assert [kind for kind in run.types if kind in TERMINAL] == ["RUN_ERROR"]
    assert run.last["code"] == "internal"
    assert "secret-cause" not in run.raw
    assert "Alpine" in (await shopper.ask("Got any tents?")).text


@pytest.mark.parametrize("how", [signal.SIGTERM, signal.SIGINT, signal.SIGKILL])
async def test_a_run_ends_once_when_the_server_goes_down(llm, tmp_path, how):
    llm.queue(HELD, {"text": "Back again."})
    async with served("--data", tmp_path, **llm.variables) as host:
        assert "language model scripted" in host.banner
        shopper = await host.visitor()
        async with shopper.start("Got any tents?", run="r") as stream:
            seen = await stream.until("TEXT_MESSAGE_CONTENT")
            host.process.send_signal(how)
            if how != signal.SIGKILL:
                assert (await stream.to_the_end()).last["code"] == "interrupted"
        await host.process.wait()
    async with served("--data", tmp_path, **llm.variables) as host:
        token = shopper.headers["Authorization"].split()[1]
        shopper = Shopper(host.http, token, shopper.thread)
        run = await shopper.ask("Got any tents?", run="r")
        assert run.events[: len(seen.events)] == seen.events
        assert [kind for kind in run.types if kind in TERMINAL] == ["RUN_ERROR"]
        assert (await shopper.ask("hello")).text == "Back again."
