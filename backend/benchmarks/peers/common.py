"""What every peer is given: the same instructions, tools and FastAPI application."""

import json
from dataclasses import asdict
from typing import Any

from fastapi import FastAPI

from benchmarks.paced.shop import article_named_in, products_named_in

MODEL = "paced"
PATH = "/api/agent"
INSTRUCTIONS = "Answer shoppers from the catalogue and the help articles."

_NO_TELEMETRY: Any = dict.fromkeys(("tracing", "metrics", "logs", "auto_configure"), False)


async def search_products(query: str) -> str:
    """Search the catalogue."""
    return json.dumps(list(map(asdict, products_named_in(query))))


async def search_knowledge_base(query: str) -> str:
    """Search the help articles."""
    article = article_named_in(query)
    return json.dumps([asdict(article)] if article else [])


TOOLS = search_products, search_knowledge_base


def application() -> FastAPI:
    app = FastAPI(telemetry=_NO_TELEMETRY)
    app.get("/readyz")(lambda: True)
    return app
