"""pydantic-ai's AG-UI adapter, as its docs build one."""

from fastapi import Request, Response
from pydantic_ai import Agent
from pydantic_ai.ui.ag_ui import AGUIAdapter

from benchmarks.peers.common import INSTRUCTIONS, MODEL, PATH, TOOLS, application

agent = Agent(f"openai-chat:{MODEL}", instructions=INSTRUCTIONS, tools=TOOLS)
app = application()


@app.post(PATH)
async def run_agent(request: Request) -> Response:
    return await AGUIAdapter.dispatch_request(request, agent=agent)
