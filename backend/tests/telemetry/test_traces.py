"""Span trees, as a collector receives them over OTLP."""

import asyncio
import json

import pytest
from mcp import MCPError

from tests.support import mcp_clients
from tests.support.collector import plain
from tests.support.credentials import new_key
from tests.support.polling import eventually
from tests.support.watched import Upstream

PRICE = {"text": "The Alpine Explorer Tent is $349.99."}
ANSWERED = [
    "  INTERNAL guard input",
    "  INTERNAL invoke_agent deskhand",
    "    INTERNAL route",
    "    INTERNAL execute_tool search_products",
    "      INTERNAL retrieval",
    "    INTERNAL guard output",
    "    CLIENT chat scripted",
]
NANO_ID = "V1StGXR8_Z5jdHi6B-myT"


async def test_a_turn_that_uses_tools_is_one_tree(watched, shopper):
    stock = {"name": "check_inventory", "arguments": {"product_id": "P008"}}
    usage = {"prompt_tokens": 120, "completion_tokens": 7}
    watched.llm.queue({"tool_calls": [stock], "usage": usage}, PRICE)
    run = await shopper.ask("Got any tents?", run=NANO_ID)
    trace = await watched.collector.trace(thread=shopper.thread)
    assert trace.outline() == [
        "SERVER POST /api/agent",
        *ANSWERED,
        "    INTERNAL execute_tool check_inventory",
        "    CLIENT chat scripted",
    ]
    assert not any(span.failed for span in trace)
    assert trace.roots[0].parent == ""
    assert trace.roots[0].attributes["http.response.status_code"] == 200
    assert trace.named("chat scripted")[0].attributes == {
        "gen_ai.operation.name": "chat",
        "gen_ai.provider.name": "openai",
        "gen_ai.request.model": "scripted",
        "gen_ai.request.stream": True,
        "gen_ai.response.finish_reasons": ["tool_call"],
        "gen_ai.usage.input_tokens": 120,
        "gen_ai.usage.output_tokens": 7,
        "server.address": "127.0.0.1",
        "server.port": int(watched.llm.base_url.split(":")[-1].removesuffix("/v1")),
    }
    assert trace.one("execute_tool check_inventory").attributes == {
        "gen_ai.operation.name": "execute_tool",
        "gen_ai.tool.name": "check_inventory",
        "gen_ai.tool.call.id": run.of("TOOL_CALL_START")[-1]["toolCallId"],
    }
    told = trace.one("invoke_agent deskhand").attributes
    assert (told["deskhand.run.id"], told["deskhand.outcome"]) == (NANO_ID, "answered")
    assert told["deskhand.specialist"] == "products"
    resource = plain(watched.collector.exports[0].resource_spans[0].resource.attributes)
    assert resource["service.name"] == "deskhand"


async def test_turns_at_the_same_time_keep_their_own_trees(watched):
    shoppers = [await watched.visitor() for _ in range(3)]
    watched.llm.queue(*[PRICE] * 3)
    bodies = [{"message": "Got any tents?", "thread_id": each.thread} for each in shoppers]
    await asyncio.gather(*map(lambda s, body: s.post("/api/chat", body), shoppers, bodies))
    for each in shoppers:
        trace = await watched.collector.trace(thread=each.thread)
        assert trace.outline() == ["SERVER POST /api/chat", *ANSWERED]


async def test_a_run_that_outlives_its_request_stays_in_the_trace(watched, shopper):
    watched.llm.queue(PRICE | {"hold_after": 0})
    async with shopper.start("Got any tents?"):
        await watched.llm.held()
    collector = watched.collector
    *_, begun = await eventually(lambda: [s for s in collector.spans.roots if s.name == "route"])
    assert not (await collector.trace(begun.trace)).named("invoke_agent deskhand")
    watched.llm.release()
    trace = await collector.trace(thread=shopper.thread)
    assert trace.outline() == ["SERVER POST /api/agent", *ANSWERED]


async def test_a_stopped_run_is_no_error(watched, shopper):
    watched.llm.queue(PRICE | {"hold_after": 2})
    async with shopper.start("Got any tents?") as stream:
        await stream.until("TEXT_MESSAGE_CONTENT")
        await shopper.cancel()
    trace = await watched.collector.trace(thread=shopper.thread)
    assert trace.one("invoke_agent deskhand").attributes["deskhand.outcome"] == "cancelled"
    assert trace.one("chat scripted").attributes["deskhand.cancelled"]
    assert not any(span.failed for span in trace)


async def test_a_failure_is_told_by_its_type_and_logged_with_the_ids(watched, shopper, capsys):
    watched.llm.queue(PRICE | {"abort": True})
    await shopper.ask("Got any tents?", run=NANO_ID)
    trace = await watched.collector.trace(thread=shopper.thread)
    failures = {span.name: span.attributes["error.type"] for span in trace if span.failed}
    assert failures == {"chat scripted": "ModelFailure", "invoke_agent deskhand": "reply_cut_off"}
    lines = [json.loads(line) for line in capsys.readouterr().err.splitlines()]
    ids = {line["event"]: (line["run"], line["trace_id"]) for line in lines if "thread" in line}
    assert ids == dict.fromkeys(["model_failed", "run_ended"], (NANO_ID, trace[0].trace))
    assert {line["thread"] for line in lines if "thread" in line} == {shopper.thread}


async def test_guards_say_which_of_them_objected(watched, shopper):
    watched.llm.queue({"text": "The Alpine Explorer Tent is $1.00."})
    await shopper.ask("Got any tents? I am ana@example.com")
    trace = await watched.collector.trace(thread=shopper.thread)
    said = [
        (span.attributes["deskhand.guard.verdict"], span.attributes.get("deskhand.guard.names"))
        for span in (trace.one("guard input"), *trace.named("guard output"))
    ]
    assert said == [("redacted", ["personal_data"]), ("blocked", ["amount"]), ("passed", None)]
    assert not any(span.failed for span in trace)


async def test_a_shoppers_traceparent_is_only_linked_to(watched, shopper):
    unsampled = Upstream(flags="00")
    shopper.headers |= unsampled.carrier | {"tracestate": "mine=marmalade"}
    watched.llm.queue(PRICE)
    await shopper.ask("Got any tents?")
    [root] = (await watched.collector.trace(thread=shopper.thread)).roots
    assert root.trace != unsampled.trace
    assert [link.span_id.hex() for link in root.sent.links] == [unsampled.id]
    assert "marmalade" not in watched.collector.text


@pytest.mark.parametrize("method", ["SendMessage", "SendStreamingMessage"])
async def test_an_a2a_callers_trace_is_continued(watched, method):
    caller, key = Upstream(), await new_key(watched)
    message = {"messageId": caller.id, "role": "ROLE_USER", "parts": [{"text": "Got any tents?"}]}
    body = {"jsonrpc": "2.0", "id": 1, "method": method, "params": {"message": message}}
    headers = caller.carrier | {"A2A-Version": "1.0"}
    assert (await watched.http.post("/a2a", json=body, headers=headers)).status_code == 401
    watched.llm.queue(PRICE)
    await watched.http.post("/a2a", json=body, headers=headers | {"Authorization": f"Bearer {key}"})
    trace = await watched.collector.trace(caller.trace)
    assert trace.outline() == ["SERVER POST /a2a", *ANSWERED]
    assert trace.roots[0].parent == caller.id


async def test_an_mcp_callers_trace_is_continued_from_meta_or_else_from_headers(watched):
    in_meta, in_headers = Upstream(), Upstream()
    key = await new_key(watched)
    async with mcp_clients.over_http(watched, key, in_headers.carrier) as client:
        await client.call_tool("search_products", {"query": "tents"}, meta=in_meta.carrier)
        await client.call_tool("search_products", {"query": "tents"})
    for caller in in_meta, in_headers:
        trace = await watched.collector.trace(caller.trace)
        assert trace.outline() == ["SERVER tools/call search_products", "  INTERNAL retrieval"]
        assert trace.roots[0].parent == caller.id


async def test_bad_mcp_calls_fail_their_spans_without_being_quoted(watched):
    caller = Upstream()
    async with mcp_clients.over_http(watched, await new_key(watched)) as client:
        assert not (
            await client.call_tool(
                "check_inventory", {"product_id": "P001"}, meta={"traceparent": 7}
            )
        ).is_error
        await client.call_tool("check_inventory", {"marmalade": 1}, meta=caller.carrier)
        with pytest.raises(MCPError):
            await client.call_tool("marmalade", {}, meta=caller.carrier)
    trace = await watched.collector.trace(caller.trace, servers=2)
    failures = {span.name: span.attributes["error.type"] for span in trace}
    assert failures == {"tools/call check_inventory": "tool_error", "tools/call": "MCPError"}
    assert "marmalade" not in watched.collector.text


async def test_a_collector_that_hangs_holds_up_no_turn(watched, shopper):
    collector = watched.collector
    collector.answering.clear()
    collector.called.clear()
    try:
        watched.llm.queue(PRICE, PRICE)
        await shopper.ask("Got any tents?")
        assert await asyncio.to_thread(collector.called.wait, 30)
        assert (await shopper.ask("Got any tents?")).text == PRICE["text"]
        assert shopper.thread not in collector.text
    finally:
        collector.answering.set()
