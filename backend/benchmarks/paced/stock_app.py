"""The baseline: pydantic-ai's AG-UI adapter in FastAPI, with every default left alone."""

from fastapi import FastAPI, Request, Response
from pydantic_ai import Agent
from pydantic_ai.ui.ag_ui import AGUIAdapter

from benchmarks.paced.shop import Product, products_named_in

agent = Agent("openai-chat:paced", instructions="Answer shoppers from the catalogue.")
app = FastAPI()


@agent.tool_plain
async def search_products(query: str) -> list[Product]:
    """Search the catalogue."""
    return products_named_in(query)


@app.post("/api/agent")
async def run_agent(request: Request) -> Response:
    return await AGUIAdapter.dispatch_request(request, agent=agent)


@app.get("/readyz")
async def ready() -> bool:
    return True
