"""How text reaches the listener, on both paths."""

import asyncio
from contextvars import ContextVar

import pytest

from deskhand.agents.models import ModelFailure
from tests.support.model_server import chunk

LOOK_UP = {"name": "look_up", "arguments": {"query": "tents"}}


class BlockedError(OSError):
    """An OSError, so that it could be mistaken for trouble with the connection."""


async def test_all_text_is_heard_before_the_run_ends(chat, server):
    server.queue({"text": "We have two tents."})
    result = await chat.ask()
    assert chat.text == result.output == "We have two tents."


async def test_text_is_heard_while_the_reply_is_still_open(chat, server):
    server.queue({"text": "One two three four", "hold_after": 3, "interval": 0.001})
    run = asyncio.create_task(chat.ask())
    await chat.heard("One two three")
    server.release()
    assert (await run).output == chat.text == "One two three four"
    assert server.hang_ups == []


async def test_a_tool_runs_and_usage_adds_up(chat, server):
    usage = {"prompt_tokens": 30, "completion_tokens": 4, "total_tokens": 34}
    server.queue({"tool_calls": [LOOK_UP], "usage": usage}, {"text": "Two.", "usage": usage})
    result = await chat.ask()
    assert (chat.looked_up, chat.text) == (["tents"], "Two.")
    assert server.requests[1]["messages"][-1]["content"] == "Found tents."
    assert (result.usage.input_tokens, result.usage.output_tokens) == (60, 8)


async def test_calls_that_share_an_id_both_run(chat, server):
    calls = [{"name": "look_up", "arguments": {"query": q}, "id": "same"} for q in "abc"]
    server.queue({"tool_calls": calls[:2]}, {"tool_calls": calls[2:]}, {"text": "Done."})
    await chat.ask()
    results = [turn for turn in server.requests[2]["messages"] if turn["role"] == "tool"]
    assert [turn["content"] for turn in results] == ["Found a.", "Found b.", "Found c."]
    assert len({turn["tool_call_id"] for turn in results}) == 3


@pytest.mark.parametrize(
    "reply",
    [
        {"chunks": [chunk({"reasoning_content": "secret"})], "text": "Yes."},
        {"chunks": [chunk({"reasoning": "secret"})], "text": "Yes."},
        {"text": ["<think>", "secret", "</think>", "\n\n", "Yes."]},
        {"text": ["<th", "ink>sec", "ret</", "think", ">Yes."]},
        {"text": ["Ye<thought>secret</thought>s."]},
        {"text": ["</think>\n", "Yes."]},
        {"text": ["Yes.", "<think>", "secret"]},
    ],
)
async def test_reasoning_is_never_heard(chat, server, reply):
    server.queue(reply)
    result = await chat.ask()
    assert chat.text == result.output == "Yes."


async def test_reasoning_opened_by_the_chat_template_is_a_failure(chat, server):
    server.queue({"text": ["Let me see.</think>", "Yes."]})
    with pytest.raises(ModelFailure, match="reasoning parser"):
        await chat.ask()


async def test_angle_brackets_that_open_no_tag_are_kept(chat, server):
    server.queue({"text": ["It is <", "2 kg, <b>", " or <th"]})
    await chat.ask()
    assert chat.text == "It is <2 kg, <b> or <th"


@pytest.mark.parametrize("blocked_word", ["One", "three"], ids=["at-once", "on-a-tick"])
async def test_the_listeners_error_hangs_up_and_comes_out_unchanged(chat, server, blocked_word):
    server.queue({"text": "One two three four", "hold_after": 3, "interval": 0.005})
    error = BlockedError()

    def block(batch):
        if blocked_word in batch:
            raise error

    with pytest.raises(BlockedError) as raised:
        await chat.ask(on_text=block)
    await server.hung_up()
    assert raised.value is error
    assert len(server.requests) == 1


async def test_the_listeners_error_on_the_last_batch_is_not_lost(chat, server):
    server.queue({"text": ["One <"]})

    def block(batch):
        if "<" in batch:
            raise BlockedError

    with pytest.raises(BlockedError):
        await chat.ask(on_text=block)


@pytest.mark.parametrize("hold_after", [0, 2], ids=["before-headers", "mid-reply"])
async def test_cancelling_hangs_up(chat, server, hold_after):
    server.queue({"text": "One two three", "hold_after": hold_after})
    run = asyncio.create_task(chat.ask())
    await server.held()
    await chat.heard(" ".join(["One", "two"][:hold_after]))
    run.cancel()
    with pytest.raises(asyncio.CancelledError):
        await run
    await server.hung_up()
    assert server.hang_ups == [0]


async def test_over_a_hundred_runs_stream_at_once_each_in_its_own_context(chat, server):
    runs = 110
    server.queue(*[{"text": "One two three", "hold_after": 2}] * runs)
    current, heard = ContextVar("run"), [""] * runs

    def listen(batch):
        heard[current.get()] += batch

    async def ask(number):
        current.set(number)
        await chat.ask(on_text=listen)

    everyone = asyncio.gather(*map(ask, range(runs)))
    await server.held(runs)
    server.release()
    await everyone
    assert heard == ["One two three"] * runs
