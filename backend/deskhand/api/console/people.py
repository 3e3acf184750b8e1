"""A person's data, for admins. Who is meant goes in a body, which reaches no proxy's log."""

from functools import partial

from fastapi import APIRouter, Response
from sqlalchemy import Connection

from deskhand.api.console.access import Administering
from deskhand.business.privacy import Privacy
from deskhand.conversations.entries import Entry
from deskhand.kit.camel import CamelModel
from deskhand.kit.database import Database
from deskhand.privacy.erasure import Erased, erase
from deskhand.privacy.export import export
from deskhand.privacy.finding import Findings, find
from deskhand.privacy.person import Whom
from deskhand.turns.openings import next_run
from deskhand.turns.service import Turns


class Periods(CamelModel):
    retention_days: int | None
    unattended_days: int


class Erasure(CamelModel, extra="forbid"):
    whom: Whom
    drop_open: bool = False
    """Even if staff still have a request or a chat of theirs."""


def routes(database: Database, turns: Turns, settings: Privacy) -> APIRouter:
    router = APIRouter(prefix="/people")

    async def quieten(thread_id: str) -> None:
        await turns.aside(thread_id, partial(_once_idle, thread_id), if_busy="silence")

    @router.get("/periods")
    async def periods(_admin: Administering) -> Periods:
        return Periods(**dict(settings))

    @router.post("/search")
    async def find_person(body: Whom, _admin: Administering) -> Findings:
        """What an export would hold, and an erasure remove."""
        return (await database.run(find, body)).findings

    @router.post("/export", response_class=Response)
    async def export_person(body: Whom, _admin: Administering) -> Response:
        headers = {"Content-Disposition": 'attachment; filename="personal-data.json"'}
        document = await export(database, await database.run(find, body))
        return Response(document, media_type="application/json", headers=headers)

    @router.post("/erase")
    async def erase_person(body: Erasure, _admin: Administering) -> Erased:
        """An answer that is being written is stopped. An approved action is seen through first."""
        return await erase(database, body.whom, quieten, drop_open=body.drop_open)

    return router


def _once_idle(thread_id: str, db: Connection) -> list[Entry]:
    """It is refused as busy while a run is live, and writes none of its own."""
    next_run(db, thread_id, "")
    return []
