"""What only a whole process shows: its connections, and its way of stopping."""

import os
import re

import pytest

from tests.support import mcp_clients
from tests.support.collector import collecting, plain
from tests.support.process import served
from tests.support.programs import path_of
from tests.support.shops import KITCHEN
from tests.support.watched import Upstream

AT_THE_END = {"OTEL_BSP_SCHEDULE_DELAY": "3600000"}
# Importing Deskhand has set some of these here, and libraries keep quiet under others.
QUIETING = re.compile(r"TELEMETRY|PYDANTIC_AI|DO_NOT_TRACK|OFFLINE|PYTEST|^CI$|_PROXY$", re.I)


@pytest.mark.usefixtures("demo")  # The search model is downloaded by now.
async def test_from_start_to_stop_only_the_configured_servers_are_contacted(
    llm, tmp_path, monkeypatch
):
    for name in filter(QUIETING.search, list(os.environ)):
        monkeypatch.delenv(name)
    calls = tmp_path / "calls"
    # It sees native libraries' sockets too.
    strace = (
        path_of("strace"),
        "-Df",
        "--seccomp-bpf",
        "-o",
        calls,
        "-e",
        "connect,sendto,sendmsg,sendmmsg",
    )
    llm.queue({"text": "We have two."})
    with collecting() as collector:
        settings = llm.variables | {"OTEL_EXPORTER_OTLP_ENDPOINT": collector.url}
        async with served("--data", tmp_path / "data", under=strace, **settings) as host:
            assert (await (await host.visitor()).ask("Got any tents?")).text == "We have two."
            assert (await host.http.get("/.well-known/agent-card.json")).status_code == 200
            host.process.terminate()
            await host.process.communicate()
    addressed = re.findall(r'sin6?_port=htons\((\d+)\).*?"(.+?)"', calls.read_text())
    contacted = {f"http://{address}:{port}" for port, address in addressed}
    assert contacted == {llm.base_url.removesuffix("/v1"), collector.url}


async def test_waiting_spans_are_sent_when_the_server_is_stopped(tmp_path):
    with collecting() as collector:
        settings = AT_THE_END | {
            "OTEL_EXPORTER_OTLP_ENDPOINT": collector.url,
            "OTEL_EXPORTER_OTLP_HEADERS": "Authorization=Basic cGs6c2s=,x-project=help",
            "OTEL_SERVICE_NAME": "help-desk",
        }
        async with served(KITCHEN, "--data", tmp_path, **settings) as host:
            await (await host.visitor()).ask("Can I return a pan?")
            assert not collector.exports
            host.process.terminate()
            await host.process.communicate()
    assert [root.name for root in collector.spans.roots] == ["POST /api/agent"]
    assert collector.headers["Authorization"] == "Basic cGs6c2s="
    resource = plain(collector.exports[0].resource_spans[0].resource.attributes)
    assert resource["service.name"] == "help-desk"


async def test_mcp_over_stdio_continues_a_trace_too(tmp_path):
    caller = Upstream()
    with collecting() as collector:
        variables = AT_THE_END | {"OTEL_EXPORTER_OTLP_ENDPOINT": collector.url}
        async with mcp_clients.over_stdio(
            KITCHEN, "--data", tmp_path, variables=variables
        ) as client:
            await client.call_tool("search_products", {"query": "pan"}, meta=caller.carrier)
        [root] = (await collector.trace(caller.trace)).roots
    assert (root.name, root.parent) == ("tools/call search_products", caller.id)
