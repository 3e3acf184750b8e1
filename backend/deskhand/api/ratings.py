"""Thumbs up and down on a visitor's own answers."""

from fastapi import APIRouter
from pydantic import StrictBool

from deskhand.api.services import Calling, Provided
from deskhand.business.settings import Business
from deskhand.guardrails.personal_data import redact
from deskhand.kit.camel import CamelModel
from deskhand.kit.errors import TooLargeError
from deskhand.kit.text_files import tidy
from deskhand.quality.ratings import Rating, rate, ratings_in, take_back

router = APIRouter(prefix="/api/threads/{thread_id}/ratings", tags=["threads"])

_LONGEST_COMMENT = 1000


class Opinion(CamelModel):
    is_helpful: StrictBool
    comment: str = ""


class RatedRun(Opinion):
    run_id: str


class RatingList(CamelModel):
    ratings: list[RatedRun]


@router.get("")
async def own_ratings(thread_id: str, caller: Calling, services: Provided) -> RatingList:
    """Each rating in the thread."""
    found = await services.database.run(ratings_in, caller.visitor, thread_id)
    return RatingList(ratings=[RatedRun(**vars(rating)) for rating in found])


@router.put("/{run_id}")
async def rate_answer(
    thread_id: str, run_id: str, body: Opinion, caller: Calling, services: Provided
) -> RatedRun:
    """Rates a run's answer, in place of any earlier rating. Gives the comment as it is stored."""
    rating = Rating(run_id, body.is_helpful, _masked(body.comment, services.turns.shop.business))
    await services.database.run(rate, caller.visitor, thread_id, rating)
    return RatedRun(**vars(rating))


@router.delete("/{run_id}", status_code=204)
async def take_rating_back(
    thread_id: str, run_id: str, caller: Calling, services: Provided
) -> None:
    """Removes the rating and its comment, if there is one."""
    await services.database.run(take_back, caller.visitor, thread_id, run_id)


def _masked(comment: str, business: Business) -> str:
    if len(comment) > _LONGEST_COMMENT:
        raise TooLargeError(
            "comment_too_long",
            f"The comment is too long: {len(comment):,} characters, where the limit is "
            f"{_LONGEST_COMMENT:,}.",
        )
    return redact(tidy(comment).strip(), None, business.language, business.guards.spared)
