"""An MCP search server on loopback, made with the official SDK. It finds what it is told to."""

import json
from contextlib import asynccontextmanager

from mcp.server.mcpserver import Context, MCPServer
from mcp_types import CallToolResult, TextContent

from tests.support.loopback import on_this_loop


class SearchServer:
    def __init__(self):
        self.url = ""
        self.reset()

    def reset(self, *pages, error=None):
        self.pages, self.error, self.calls = pages, error, []

    @property
    def queries(self):
        return [call["q"].partition(" site:")[0] for call in self.calls]

    async def find(
        self, context: Context, q: str, sites: list[str] | None = None
    ) -> CallToolResult:
        self.calls.append({"q": q, "sites": sites, "headers": dict(context.headers)})
        texts = [self.error] if self.error else map(json.dumps, self.pages)
        blocks = [TextContent(text=text) for text in texts]
        return CallToolResult(content=blocks, is_error=bool(self.error))


@asynccontextmanager
async def serve_search():
    search, mcp = SearchServer(), MCPServer("search", log_level="CRITICAL")
    mcp.add_tool(search.find)
    async with on_this_loop(mcp.streamable_http_app()) as url:
        search.url = f"{url}/mcp"
        yield search


def page(title, url, description):
    return {"title": title, "url": url, "description": description}


PERMITS = page(
    "Wilderness permits",
    "https://www.parks.example/permits",
    "A wilderness permit is <strong>required</strong> for overnight camping in Yosemite. "
    "Apply at least 14 days ahead.",
)
