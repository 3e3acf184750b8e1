"""Gaps: questions that went unanswered or were voted down."""

import asyncio
from typing import Annotated

from fastapi import APIRouter
from pydantic import Field

from deskhand.api.console.access import Working
from deskhand.gaps.closing import Closing, Proof, dismiss, reopen
from deskhand.gaps.collector import Collector
from deskhand.gaps.tables import Kind, State
from deskhand.gaps.views import Gap, GapDetail, gap_detail, list_gaps
from deskhand.kit.camel import CamelModel
from deskhand.kit.database import Database
from deskhand.kit.paging import Paged, PageNumber
from deskhand.library.contents import Library
from deskhand.library.drafts import Draft
from deskhand.turns.rehearsal import Rehearsals


class Gaps(CamelModel):
    page: Paged[Gap]
    is_complete: bool
    """False while older conversations are still being gone through."""


class GapAnswer(CamelModel):
    article: Draft | str
    """A new article, or the id of one that answers it already."""
    seen_until: Annotated[float, Field(gt=0, allow_inf_nan=False)]
    left_out: set[str] = Field(default_factory=set, max_length=100)


def routes(
    database: Database, library: Library, collector: Collector, rehearsals: Rehearsals
) -> APIRouter:
    router, closing = APIRouter(prefix="/gaps"), Closing(database, library, collector, rehearsals)

    @router.get("")
    async def gaps(state: State = "open", kind: Kind | None = None, page: PageNumber = 1) -> Gaps:
        """Most frequent first."""
        is_complete = await collector.catch_up()
        return Gaps(page=await database.run(list_gaps, state, kind, page), is_complete=is_complete)

    @router.get("/{gap_id}")
    async def gap(gap_id: str) -> GapDetail:
        return await database.run(gap_detail, gap_id)

    @router.post("/{gap_id}/answer", status_code=204)
    async def answer_gap(gap_id: str, body: GapAnswer, member: Working) -> None:
        if isinstance(body.article, Draft):
            await asyncio.to_thread(body.article.checked)
        await closing.answer(member, gap_id, body.article, body.seen_until, body.left_out)

    @router.post("/{gap_id}/rehearsals")
    async def rehearse_gap(gap_id: str) -> list[Proof]:
        return await closing.prove(gap_id)

    @router.post("/{gap_id}/dismiss", status_code=204)
    async def dismiss_gap(gap_id: str) -> None:
        await database.run(dismiss, gap_id)

    @router.post("/{gap_id}/reopen", status_code=204)
    async def reopen_gap(gap_id: str) -> None:
        await database.run(reopen, gap_id)

    return router
