"""The queue of answers that scored low."""

from typing import Literal

from fastapi import APIRouter

from deskhand.api.console.access import Working
from deskhand.kit.camel import CamelModel
from deskhand.kit.database import Database
from deskhand.oversight.bookkeeper import Bookkeeper
from deskhand.quality.review_queue import Reviewed, reviews_in
from deskhand.quality.reviews import TurnKey, count_in, mark_seen

_PAGE = 25
_MOST_COUNTED = 100


class Queue(CamelModel):
    items: list[Reviewed]
    has_more: bool
    waiting: int
    """Low scores that nobody has seen, counted up to 100."""
    reviewer: str | None
    sample_percent: float


def routes(database: Database, bookkeeper: Bookkeeper) -> APIRouter:
    router = APIRouter()

    @router.get("/reviews")
    async def queue(
        state: Literal["low", "seen", "unreviewed"] = "low", thread: str = "", run: str = ""
    ) -> Queue:
        """Newest first. `thread` and `run` name the last answer of the page before."""
        await bookkeeper.freshen()
        after = TurnKey(thread, run) if thread else None
        items = await database.run(reviews_in, state, after, _PAGE + 1)
        return Queue(
            items=items[:_PAGE],
            has_more=len(items) > _PAGE,
            waiting=await database.run(count_in, "low", _MOST_COUNTED),
            reviewer=bookkeeper.reviewer.name if bookkeeper.reviewer else None,
            sample_percent=bookkeeper.sample_percent,
        )

    @router.put("/threads/{thread_id}/runs/{run_id}/seen", status_code=204)
    async def see(thread_id: str, run_id: str, member: Working) -> None:
        await database.run(mark_seen, TurnKey(thread_id, run_id), member.name)

    @router.delete("/threads/{thread_id}/runs/{run_id}/seen", status_code=204)
    async def put_back(thread_id: str, run_id: str) -> None:
        await database.run(mark_seen, TurnKey(thread_id, run_id), None)

    return router
