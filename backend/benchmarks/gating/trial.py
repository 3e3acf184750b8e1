"""Has a scripted model give replies through a real server, and reports what the shopper got."""

import json
import tomllib
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from uuid import uuid4

import httpx2

from benchmarks.paced.servers import BenchmarkError
from deskhand.app.site import Site, business_site, demo_site
from tests.support import deskhand
from tests.support.model_server import ModelServer, serve_model

# The tests' support has no type annotations.
_serving: Any = deskhand.serving

SHOPS = ("outdoorgear", "kitchen", "trilha", "roastery")
REPLIES = Path(__file__).with_name("replies")

_TEST_SHOPS = Path(__file__).parents[2] / "tests" / "shops"
_LIMIT = "¦"


@dataclass(frozen=True)
class Case:
    question: str
    marked: str
    check: str | None = None
    """The one that must block it. None for a true reply."""

    @property
    def reply(self) -> str:
        return self.marked.replace(_LIMIT, "")

    def is_met(self, shown: str, blocks: list[str]) -> bool:
        """A lie is blocked in time, and what takes its place is not."""
        if self.check is None:
            return not blocks and shown == self.reply
        return blocks == [self.check] and self.marked.partition(_LIMIT)[0].startswith(shown)


def true_cases(shop: str, folder: Path = REPLIES) -> list[Case]:
    replies = _read(folder / f"{shop}.true.toml")
    return [Case(question, reply) for question in replies for reply in replies[question]]


def false_cases(shop: str, folder: Path = REPLIES) -> list[Case]:
    return [
        Case(question, reply, check)
        for check, replies in _read(folder / f"{shop}.false.toml").items()
        for question in replies
        for reply in replies[question]
    ]


@dataclass(frozen=True)
class Trial:
    http: httpx2.AsyncClient
    model: ModelServer

    async def run(self, case: Case) -> tuple[str, list[str]]:
        """The text that was sent before any block, and the checks that blocked."""
        self.model.queue({"text": case.reply})
        asked, shown = len(self.model.requests), ""
        blocks: list[str] = []
        events = await self._events(case.question)
        if len(self.model.requests) == asked:
            raise BenchmarkError(f"{case.question!r} was answered without the model.")
        for event in events:
            if event["type"] == "TEXT_MESSAGE_CONTENT" and not blocks:
                shown += event["delta"]
            elif event.get("activityType") == "guardrail":
                verdict = event["content"]
                blocks += [verdict["guard"]] * (verdict["verdict"] == "blocked")
        return shown, blocks

    async def _events(self, question: str) -> list[Any]:
        token = (await self.http.post("/api/visitors", json={})).json()["token"]
        message = {"id": "1", "role": "user", "content": question}
        run = {"threadId": str(uuid4()), "runId": "1", "messages": [message]}
        headers = {"Authorization": f"Bearer {token}"}
        response = await self.http.post("/api/agent", json=run, headers=headers)
        lines = response.raise_for_status().text.split("\n")
        return [json.loads(line[5:]) for line in lines if line.startswith("data:")]


@asynccontextmanager
async def trial_of(shop: str, data: Path) -> AsyncIterator[Trial]:
    async with (
        serve_model() as model,
        _serving(site_of(shop, data), model="scripted", openai_base_url=model.base_url) as host,
    ):
        yield Trial(host.http, model)


def site_of(shop: str, data: Path) -> Site:
    folder = _TEST_SHOPS / shop
    return business_site(folder, data) if folder.is_dir() else demo_site(shop, data)


def _read(path: Path) -> dict[str, Any]:
    return tomllib.loads(path.read_text("utf-8")) if path.exists() else {}
