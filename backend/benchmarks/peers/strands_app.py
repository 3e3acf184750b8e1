"""Strands, as its docs build one. The client is shared, or each call would open its own."""

from ag_ui_strands import StrandsAgent, add_strands_fastapi_endpoint
from openai import AsyncOpenAI
from strands import Agent, tool
from strands.models.openai import OpenAIModel

from benchmarks.peers.common import INSTRUCTIONS, MODEL, PATH, TOOLS, application

agent = Agent(
    model=OpenAIModel(client=AsyncOpenAI(), model_id=MODEL),
    system_prompt=INSTRUCTIONS,
    tools=list(map(tool, TOOLS)),
    callback_handler=None,  # The default prints every token.
)
app = application()
add_strands_fastapi_endpoint(app, StrandsAgent(agent, name="shop"), PATH)
