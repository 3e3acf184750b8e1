"""The ways in which OpenAI-compatible servers stray from the protocol."""

import json

import pytest

from deskhand.agents.models import ModelFailure
from tests.support.model_server import chunk

A, B = '{"query": "a"}', '{"query": "b"}'
NAME = "look_up"


@pytest.fixture
def provider():
    return None


def call(arguments="", name=None, **fields):
    return chunk({"tool_calls": [{"function": {"name": name, "arguments": arguments}, **fields}]})


def wire(text, ending="\n"):
    return f"data: {json.dumps(chunk({'content': text}), ensure_ascii=False)}{ending}{ending}"


TWO_CALLS = {
    "interleaved": [
        call(A[:5], NAME, index=0, id="1"),
        call(B[:5], NAME, index=1, id="2"),
        call(A[5:], index=0),
        call(B[5:], index=1),
    ],
    "both at index 0": [call(A, NAME, index=0, id="1"), call(B, NAME, index=0, id="2")],
    "interleaved at index 0": [
        call(A[:5], NAME, index=0, id="1"),
        call(B[:5], NAME, index=0, id="2"),
        call(A[5:], index=0, id="1"),
        call(B[5:], index=0, id="2"),
    ],
    "no index": [call("", NAME, id="1"), call(A), call("", NAME, id="2"), call(B)],
    "index only at first": [call("", NAME, index=0), call(A), call("", NAME, index=1), call(B)],
    "no index or id": [call(A, NAME), call("", NAME), call(B[:5]), call(B[5:])],
    "empty ids": [call(A, NAME, index=0, id=""), call(B, NAME, index=1, id="")],
    "same id and index": [call(A, NAME, index=0, id="1"), call(B, NAME, index=0, id="1")],
    "late id and name": [
        call(A[:5], index=0),
        call(A[5:], NAME, index=0, id="1"),
        call(B, NAME, index=1, id="2"),
    ],
    "name on every fragment": [
        call(A[:5], NAME, index=0, id="1"),
        call(A[5:], NAME, index=0, id="1"),
        call("", NAME, index=0, id="1"),
        call(B, NAME, index=1, id="2"),
    ],
    "new id on every fragment": [
        call(A[:5], NAME, index=0, id="1"),
        call(A[5:], index=0, id="2"),
        call(B, NAME, index=1, id="3"),
    ],
    "arguments as objects": [
        call(json.loads(A), NAME, index=0),
        call(json.loads(B), NAME, index=1),
    ],
    "a blank fragment": [call(A, NAME, index=0), call(B, NAME, index=1), call(index=2)],
    "empty text first": [chunk({"content": ""}), call(A, NAME, index=0), call(B, NAME, index=1)],
    "a finish reason after each": [
        call(A, NAME, id="1"),
        chunk({}, "tool_calls"),
        call(B, NAME, id="2"),
    ],
}


@pytest.mark.parametrize("quirk", TWO_CALLS)
async def test_both_calls_run_with_their_own_arguments(chat, server, quirk):
    server.queue({"chunks": TWO_CALLS[quirk], "finish_reason": "stop"}, {"text": "Done."})
    await chat.ask()
    *_, asked, first, second = server.requests[1]["messages"]
    ids = [made["id"] for made in asked["tool_calls"]]
    assert [first["content"], second["content"]] == ["Found a.", "Found b."]
    assert [first["tool_call_id"], second["tool_call_id"]] == ids
    assert all(ids) and ids[0] != ids[1]


async def test_text_amid_and_after_a_call_is_kept(chat, server):
    opening, rest = call(A[:5], NAME, index=0, id="1"), call(A[5:], index=0)
    chunks = [chunk({"content": "Let"}), opening, chunk({"content": " me"}), rest]
    server.queue({"chunks": chunks, "text": " look."}, {"text": "Done."})
    await chat.ask()
    assert chat.looked_up == ["a"]
    assert server.requests[1]["messages"][-2]["content"] == "Let me look."
    assert chat.text == "Let me look.Done."


async def test_a_call_with_no_arguments_runs(chat, server):
    server.queue({"chunks": [call("", NAME, index=0, id="1")]}, {"text": "Done."})
    await chat.ask()
    assert chat.looked_up == ["anything"]


async def test_broken_arguments_go_back_to_the_model_as_valid_json(chat, server):
    server.queue({"chunks": [call('{"query": ', NAME, index=0)]}, {"text": "Sorry."})
    await chat.ask()
    *_, asked, result = server.requests[1]["messages"]
    assert json.loads(asked["tool_calls"][0]["function"]["arguments"])
    assert (result["role"], chat.looked_up) == ("tool", [])


async def test_geminis_signature_is_sent_back(chat, server):
    signature = {"google": {"thought_signature": "c2lnbmVk"}}
    server.queue({"chunks": [call(A, NAME, id="1", extra_content=signature)]}, {"text": "Done."})
    await chat.ask()
    assert server.requests[1]["messages"][-2]["tool_calls"][0]["extra_content"] == signature


E_ACUTE = wire("é").partition("é")

TEXTS = {
    "empty choices": ([{"choices": []}, {"choices": None}, wire("Yes")], "Yes"),
    "null delta": ([wire("Ye"), chunk(None), chunk({"content": None}), wire("s")], "Yes"),
    "CRLF": ([wire("Ye", "\r\n"), wire("s", "\r\n")], "Yes"),
    "comments and other fields": ([": hi\n\nid: 1\nevent: message\n", wire("Yes")], "Yes"),
    "byte order mark": (["\ufeff" + wire("Yes")], "Yes"),
    "line separator": ([wire("a\u2028b")], "a\u2028b"),
    "split character": ([E_ACUTE[0] + "\udcc3", "\udca9" + E_ACUTE[2]], "é"),
    "invalid UTF-8": ([wire("a\udcffb")], "a\ufffdb"),
    "split surrogate pair": ([chunk({"content": "a\ud83d"}), chunk({"content": "\ude00"})], "a😀"),
    "lone surrogates": ([chunk({"content": "\ude00a\ud83d"})], "\ufffda\ufffd"),
    "typed parts": (
        [chunk({"content": [{"type": "thinking"}, {"type": "text", "text": "Yes"}]})],
        "Yes",
    ),
}


@pytest.mark.parametrize("quirk", TEXTS)
async def test_text_arrives_whole(chat, server, quirk):
    chunks, text = TEXTS[quirk]
    server.queue({"chunks": chunks, "interval": 0.002})
    result = await chat.ask()
    assert chat.text == result.output == text


@pytest.mark.parametrize(
    "ending",
    [
        {"chunks": [wire("Yes"), chunk(None, "stop")]},
        {"chunks": ["data: " + json.dumps(chunk({"content": "Yes"}, "eos"))]},
        {"chunks": [chunk({"content": "Yes"}, "stop"), "data: [DONE]\n\n"], "hold_after": 2},
    ],
    ids=["no DONE", "no last blank line", "left open after DONE"],
)
async def test_a_finish_reason_is_ending_enough(chat, server, ending):
    server.queue({**ending, "finish_reason": None})
    assert (await chat.ask()).output == "Yes"


@pytest.mark.parametrize(
    ("chunks", "cause"),
    [
        (['error: {"code": 400, "message": "exceeds the context"}\n\n'], "exceeds the context"),
        (['event: error\ndata: {"message": "no credit"}\n\n'], "no credit"),
        ([{"object": "error", "message": "out of memory"}], "out of memory"),
        (["data: {not json\n\n"], "not json"),
        ([{"choices": ["nonsense"]}], "AttributeError"),
        ([wire("Half"), chunk({}, "length")], "length"),
        ([wire("Half"), chunk({}, "abort")], "abort"),
        ([call(A, index=0)], "no name"),
        ([call(A, NAME, index=index) for index in range(40)], "over 32 tool calls"),
        (["data: " + "x" * 1_100_000], "over 1,000,000 bytes"),
    ],
)
async def test_a_broken_stream_fails_with_its_cause(chat, server, chunks, cause):
    server.queue({"chunks": chunks})
    with pytest.raises(ModelFailure, match=cause):
        await chat.ask()


async def test_an_overload_reported_inside_the_stream_is_retried(chat, server):
    server.queue({"chunks": [{"error": {"code": 503, "message": "busy"}}]}, {"text": "Yes"})
    assert (await chat.ask()).output == "Yes"
