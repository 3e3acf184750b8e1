"""Email and webhooks that have not arrived."""

from datetime import datetime

from fastapi import APIRouter

from deskhand.api.console.access import Administering
from deskhand.api.console.fields import moment
from deskhand.kit.camel import CamelModel
from deskhand.kit.database import Database
from deskhand.kit.outbox import Channel, Letter, discard, try_again, undelivered


class Undelivered(CamelModel):
    """Without its text, which can hold a shopper's link."""

    id: str
    channel: Channel
    recipient: str | None
    subject: str
    created_at: datetime
    tries: int
    error: str | None
    next_try_at: datetime | None
    """Null once it has been given up."""


class Backlog(CamelModel):
    undelivered: list[Undelivered]


def routes(database: Database) -> APIRouter:
    router = APIRouter(prefix="/outbox")

    @router.get("")
    async def backlog() -> Backlog:
        """The latest hundred that have failed at least once."""
        return Backlog(undelivered=list(map(_shown, await database.run(undelivered))))

    @router.post("/{letter_id}/retry", status_code=204)
    async def retry_delivery(letter_id: str, _admin: Administering) -> None:
        await database.run(try_again, letter_id)

    @router.delete("/{letter_id}", status_code=204)
    async def discard_delivery(letter_id: str, _admin: Administering) -> None:
        await database.run(discard, letter_id)

    return router


def _shown(letter: Letter) -> Undelivered:
    next_try_at = moment(letter.due_at) if letter.due_at else None
    return Undelivered.model_validate(vars(letter) | {"next_try_at": next_try_at})
