"""What counts as a failure, and which are tried again, on both paths."""

import asyncio
import json
import traceback

import pytest

from deskhand.agents.models import ModelFailure
from deskhand.agents.models.watchdog import ReplyLimits
from tests.support.model_server import chunk, serve_model

LOOK_UP = {"name": "look_up", "arguments": {"query": "tents"}}


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        ({"text": "Half a", "finish_reason": None}, "no finish reason"),
        ({"text": "Half a", "finish_reason": "length"}, "length"),
        ({"text": "Half a", "finish_reason": "content_filter"}, "content_filter"),
        ({"tool_calls": [LOOK_UP], "finish_reason": "length"}, "length"),
        ({"chunks": [chunk({"refusal": "No."})]}, "content_filter"),
        ({}, "empty"),
        ({"text": " \n"}, "empty"),
        ({"text": "<think>Only this.</think>"}, "empty"),
        ({"chunks": [{"error": {"message": "prompt too long", "code": 400}}]}, "prompt too long"),
        ({"status": 400, "error": "bad tools"}, "HTTP 400.*bad tools"),
        ({"status": 404, "error": "no such model"}, "HTTP 404.*no such model"),
        ({"status": 429, "headers": {"Retry-After": "60"}}, "HTTP 429"),
        ({"text": ["x" * 60_000] * 2}, "100,000 characters"),
        ({"chunks": [chunk({"reasoning_content": "x" * 60_000})] * 2}, "100,000 characters"),
        ({"status": 200, "error": "not a stream"}, "in place of a stream|without content"),
    ],
)
async def test_a_bad_reply_fails_with_its_cause_and_no_retry(chat, server, reply, cause):
    server.queue(reply, {"text": "Never asked for."})
    with pytest.raises(ModelFailure, match=cause):
        await chat.ask()
    assert len(server.requests) == 1
    assert chat.looked_up == []


@pytest.mark.parametrize(
    "trouble",
    [
        {"status": 503},
        {"status": 429, "headers": {"Retry-After": "0"}},
        {"abort": True},
        {"tool_calls": [LOOK_UP], "abort": True},
        {"tool_calls": [LOOK_UP], "finish_reason": None},
        {"text": "<think>Unseen", "abort": True},
    ],
)
async def test_passing_trouble_before_any_text_is_retried(chat, server, trouble):
    server.queue(trouble, trouble, {"text": "Here it is."})
    await chat.ask()
    assert (chat.text, chat.looked_up) == ("Here it is.", [])


async def test_there_are_three_attempts_in_all(chat, server):
    server.queue(*[{"status": 500}] * 9)
    with pytest.raises(ModelFailure, match="HTTP 500"):
        await chat.ask()
    assert len(server.requests) == 3


async def test_a_connection_lost_after_text_is_not_retried(chat, server):
    server.queue({"text": "Half a", "hold_after": 2, "abort": True}, {"text": "Again."})
    run = asyncio.create_task(chat.ask())
    await chat.heard("Half a")
    server.release()
    with pytest.raises(ModelFailure, match=r"(?i)connection"):
        await run
    assert len(server.requests) == 1


async def test_a_server_that_has_gone_is_a_failure_that_can_be_read(open_chat, monkeypatch):
    async with serve_model() as gone:
        monkeypatch.setenv("VLLM_BASE_URL", gone.base_url)
        chat = open_chat(openai_base_url=gone.base_url)
    with pytest.raises(ModelFailure, match=r"refused.*host 127\.0\.0\.1|All connection attempts"):
        await chat.ask("Can a host connect all of these? The connection failed on 1 of 127.")


async def test_a_refusal_keeps_the_plain_words_that_the_shopper_also_used(chat, server):
    server.queue({"status": 404, "error": "You do not have access to it, Rosa"})
    with pytest.raises(ModelFailure, match="You do not have access to it, …"):
        await chat.ask("Do you have it or not? Send it to Rosa.")


async def test_a_failure_never_holds_the_key(chat, server):
    server.queue({"status": 401, "error": f"Incorrect API key: {chat.key}"})
    with pytest.raises(ModelFailure, match="HTTP 401") as raised:
        await chat.ask()
    assert server.headers[0]["authorization"] == f"Bearer {chat.key}"
    assert chat.key not in "".join(traceback.format_exception(raised.value))


@pytest.mark.parametrize("quoted", [str, json.dumps, str.upper])
async def test_a_failure_never_holds_the_shoppers_words(chat, server, quoted):
    question = "I am José\nMarmalade"
    server.queue({"status": 400, "error": f"Bad input {quoted(question)}"})
    with pytest.raises(ModelFailure, match=r"HTTP 400.*Bad input") as raised:
        await chat.ask(question)
    assert [part for part in ("jos", "marmalade") if part in str(raised.value).lower()] == []


@pytest.mark.parametrize(
    "reply",
    [
        {"hold_after": 0},
        {"text": "One two", "hold_after": 1},
        {"chunks": [": keep-alive\n\n"] * 10_000, "interval": 0.01},
        {"chunks": [chunk({"content": ""})] * 10_000, "interval": 0.01},
    ],
    ids=["no-headers", "stalled", "comments", "empty-chunks"],
)
async def test_silence_is_given_up_on(open_chat, server, reply):
    server.queue(reply)
    with pytest.raises(ModelFailure, match=r"silent for 0\.2 s"):
        await open_chat(model_timeout=0.2).ask()
    assert len(server.requests) <= 1


async def test_a_reply_that_never_ends_is_given_up_on(open_chat, server, monkeypatch):
    def brief(silence_seconds, total_seconds):
        return ReplyLimits(silence_seconds, total_seconds=0.2)

    monkeypatch.setattr("deskhand.agents.models.connection.ReplyLimits", brief)
    server.queue({"text": ["on "] * 10_000, "interval": 0.01})
    with pytest.raises(ModelFailure, match=r"took over 0\.2 s"):
        await open_chat().ask()
