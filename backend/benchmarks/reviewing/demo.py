"""The demo shop, asked in process, for the records that a real turn leaves."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path
from uuid import uuid4

import httpx2
from sqlalchemy import Connection, select

from deskhand.agents.shop import Shop
from deskhand.app.assembly import assemble
from deskhand.app.site import demo_site
from deskhand.business.environment import Environment
from deskhand.conversations.memory import TurnMemory
from deskhand.conversations.runs import recall
from deskhand.kit.database import Database
from deskhand.quality.facts import TurnFacts, turn_facts

Record = tuple[TurnFacts, TurnMemory]


@dataclass(frozen=True)
class Demo:
    http: httpx2.AsyncClient
    database: Database
    shop: Shop

    async def ask(self, question: str) -> Record:
        token = (await self.http.post("/api/visitors", json={})).json()["token"]
        body = {"message": question, "thread_id": str(uuid4())}
        headers = {"Authorization": f"Bearer {token}"}
        (await self.http.post("/api/chat", json=body, headers=headers)).raise_for_status()
        return await self.database.run(_record, body["thread_id"])


@asynccontextmanager
async def demo_in(data: Path) -> AsyncIterator[Demo]:
    async with assemble(demo_site("outdoorgear", data), Environment.model_construct()) as deskhand:
        transport = httpx2.ASGITransport(deskhand.application)
        async with httpx2.AsyncClient(transport=transport, base_url="http://localhost") as http:
            yield Demo(http, deskhand.database, deskhand.turns.shop)


def _record(db: Connection, thread_id: str) -> Record:
    row = db.execute(select(turn_facts).where(turn_facts.c.thread_id == thread_id)).one()
    return TurnFacts(**row._asdict()), recall(db, thread_id, turns=1)[0]
