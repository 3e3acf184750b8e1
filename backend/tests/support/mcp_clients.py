"""The official MCP client, on either transport."""

from contextlib import asynccontextmanager

import httpx2
from mcp import Client, StdioServerParameters
from mcp.client.streamable_http import streamable_http_client

from tests.support.process import DESKHAND, environment

PING = {"jsonrpc": "2.0", "id": 1, "method": "ping"}


def bearing(secret):
    return {"Authorization": f"Bearer {secret}", "Accept": "application/json, text/event-stream"}


async def ping(host, secret, headers=None):
    """A bare request, since the client hides the status of a refusal."""
    return await host.http.post("/mcp", json=PING, headers=bearing(secret) | (headers or {}))


@asynccontextmanager
async def over_http(host, secret, headers=None, **options):
    url, headers = str(host.http.base_url.join("/mcp")), bearing(secret) | (headers or {})
    async with (
        httpx2.AsyncClient(headers=headers, timeout=30, trust_env=False) as http,
        Client(streamable_http_client(url, http_client=http), **options) as client,
    ):
        yield client


def over_stdio(*arguments, variables=None, **options):
    command = StdioServerParameters(
        command=DESKHAND, args=["mcp", *map(str, arguments)], env=environment(**variables or {})
    )
    return Client(command, **options)


async def call(client, tool, **arguments):
    return (await client.call_tool(tool, arguments)).structured_content
