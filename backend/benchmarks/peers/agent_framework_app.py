"""Microsoft Agent Framework, as its docs build one."""

from agent_framework import Agent, tool
from agent_framework.ag_ui import add_agent_framework_fastapi_endpoint
from agent_framework.openai import OpenAIChatCompletionClient

from benchmarks.peers.common import INSTRUCTIONS, MODEL, PATH, TOOLS, application

agent = Agent(
    name="shop",
    instructions=INSTRUCTIONS,
    client=OpenAIChatCompletionClient(model=MODEL),
    tools=list(map(tool, TOOLS)),
)
app = application()
add_agent_framework_fastapi_endpoint(app, agent, PATH, single_user=True)
