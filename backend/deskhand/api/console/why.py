"""Why an answer was given."""

from fastapi import APIRouter

from deskhand.kit.database import Database
from deskhand.oversight.bookkeeper import Bookkeeper
from deskhand.oversight.explanation import Explanation, explain
from deskhand.quality.reviews import TurnKey


def routes(database: Database, bookkeeper: Bookkeeper) -> APIRouter:
    router = APIRouter()

    @router.get("/threads/{thread_id}/runs/{run_id}/why")
    async def why(thread_id: str, run_id: str) -> Explanation:
        await bookkeeper.freshen()
        return await database.run(explain, TurnKey(thread_id, run_id))

    return router
