import pytest
from a2a.utils import errors

from tests.support.agents import calling, cards, reply, state

HELD = {"text": "Happy to help. Let me think about that for you.", "hold_after": 5}
TENTS = "Got any tents?"


@pytest.fixture
async def agent(with_model):
    async with calling(with_model) as agent:
        yield agent


async def test_cancel_stops_the_model_and_ends_every_stream(llm, agent):
    llm.queue(HELD)
    stream = agent.stream(TENTS)
    task = await stream.until(reply)
    subscriber = agent.subscribe(task)
    assert state(await subscriber.first()) == "working"
    with pytest.raises(errors.UnsupportedOperationError, match="still being written"):
        await agent.send("hello", context_id=task.context_id)
    assert state(await agent.cancel(task)) == "canceled"
    await llm.hung_up()
    assert state(await stream.until()) == state(await subscriber.until()) == "canceled"


async def test_a_task_goes_on_with_nobody_connected(llm, agent):
    llm.queue(HELD)
    task = await agent.send(TENTS, at_once=True)
    subscriber = agent.subscribe(task)
    await subscriber.until(reply)
    llm.release()
    assert (state(task), reply(await subscriber.until())) == ("working", HELD["text"])
    assert subscriber.chunks[-1].last_chunk


async def test_text_that_is_taken_back_leaves_the_artifact(llm, agent):
    llm.queue(HELD | {"text": "Happy to help. Let me see. That tent costs $1.23 today."})
    stream = agent.stream(TENTS)
    assert reply(await stream.until(reply)).startswith("Happy")
    llm.release()
    streamed = await stream.until()
    assert reply(streamed) == reply(await agent.get(streamed))
    assert ("Happy" in reply(streamed), "Tent" in reply(streamed)) == (False, True)
    assert cards(streamed, "guardrail")[0]["verdict"] == "blocked"
    assert "1.23" not in "".join(part.text for c in stream.chunks for part in c.artifact.parts)


async def test_a_shutdown_fails_the_task_in_words(llm, with_model, agent):
    llm.queue(HELD)
    stream = agent.stream(TENTS)
    await stream.until(reply)
    with_model.server.should_exit = True
    task = await stream.until()
    assert (state(task), "restarted" in task.status.message.parts[0].text) == ("failed", True)
