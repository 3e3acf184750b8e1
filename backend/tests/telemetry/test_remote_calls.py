"""A trace goes on in the servers that a turn calls."""

import pytest

from tests.support.club import JOIN, MEMBER, running_club
from tests.support.credentials import new_key
from tests.support.deskhand import serving
from tests.support.order_shop import ARTICLES, sign_in
from tests.support.shops import SECRET, write_shop
from tests.support.watched import watching


@pytest.fixture(scope="module")
async def with_club(tmp_path_factory):
    async with running_club() as club:
        site = club.site(tmp_path_factory.mktemp("club"))
        async with watching(site, identity_secret=SECRET) as host:
            host.club = club
            yield host


async def join(host, mode):
    """Gives the trace of the approval, and the call as the club saw it."""
    await host.club.behave(mode)
    ana = await sign_in(host)
    await ana.approve((await ana.ask(JOIN)).action, values=MEMBER)
    [call] = await host.club.calls()
    return await host.collector.trace(call["meta"]["traceparent"].split("-")[1]), call


async def test_an_mcp_server_is_told_the_client_span_that_calls_it(with_club):
    trace, call = await join(with_club, "well")
    assert trace.outline()[:4] == [
        "SERVER POST /api/agent",
        "  INTERNAL invoke_agent deskhand",
        "    INTERNAL execute_tool join",
        "      CLIENT tools/call join",
    ]
    assert call["meta"]["traceparent"].split("-")[2] == trace.one("tools/call join").id
    assert "Ana Lima" not in with_club.collector.text


async def test_a_tool_that_crashes_fails_both_its_spans_and_is_not_quoted(with_club):
    trace, _ = await join(with_club, "crashing")
    assert {span.name for span in trace if span.failed} == {"execute_tool join", "tools/call join"}
    assert "hunter2" not in with_club.collector.text


async def test_one_trace_runs_through_two_deskhands_joined_by_a2a(watched, tmp_path, monkeypatch):
    monkeypatch.setenv("CAMPING_KEY", await new_key(watched))
    settings = f"""
        [specialists.camping]
        agent = "{watched.http.base_url}"
        token_env = "CAMPING_KEY"
        examples = ["Got any tents?", "I need a tent", "which tents are there"]
    """
    site, collector = write_shop(tmp_path, settings, articles=ARTICLES), watched.collector
    watched.llm.queue({"text": "We have two."})
    async with serving(site, traces_endpoint=collector.endpoint) as front:
        shopper = await front.visitor()
        assert (await shopper.ask("Got any tents?")).text == "We have two."
    trace = await collector.trace(thread=shopper.thread, servers=2)
    [root] = trace.roots
    assert root.name == "POST /api/agent"
    asking = trace.outline(trace.named("execute_tool ask_agent"))
    assert asking[:5] == [
        "INTERNAL execute_tool ask_agent",
        "  CLIENT invoke_agent camping",
        "    SERVER POST /a2a",
        "      INTERNAL guard input",
        "      INTERNAL invoke_agent deskhand",
    ]
    assert "        CLIENT chat scripted" in asking
    assert not any("traceparent" in headers for headers in watched.llm.headers)
