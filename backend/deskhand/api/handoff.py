"""What a shopper can do about their request for a person."""

from fastapi import APIRouter
from pydantic import BaseModel, Field

from deskhand.api.services import Calling, Provided
from deskhand.conversations.links import use_link
from deskhand.conversations.threads import access_thread
from deskhand.handoff.forwarding import mark_seen
from deskhand.kit.addresses import Email
from deskhand.kit.camel import CamelModel
from deskhand.kit.errors import NotFoundError

router = APIRouter(prefix="/api", tags=["handoff"])


class Address(BaseModel):
    email: Email


class AddressState(BaseModel):
    confirmed: bool = Field(description="If not, a code has been emailed")


class Code(BaseModel):
    code: str = Field(pattern=r"^[0-9]{1,12}$")


class Seen(CamelModel):
    event_id: int = Field(ge=0, lt=2**31)


class Link(BaseModel):
    token: str = Field(max_length=200)


class Opened(CamelModel):
    thread_id: str


@router.delete("/threads/{thread_id}/handoff", status_code=204)
async def withdraw(thread_id: str, caller: Calling, services: Provided) -> None:
    """Withdraws the request for a person, unless one has joined."""
    await services.waiting_room.withdraw(caller.visitor, thread_id)


@router.put("/threads/{thread_id}/email")
async def leave_address(
    thread_id: str, body: Address, caller: Calling, services: Provided
) -> AddressState:
    """Asks for staff replies by email, where the notice offers that."""
    return AddressState(
        confirmed=await services.reply_addresses.leave(caller.asker, thread_id, body.email)
    )


@router.post("/threads/{thread_id}/email/confirm", status_code=204)
async def confirm_address(thread_id: str, body: Code, caller: Calling, services: Provided) -> None:
    """The code proves the address for replies only. It opens no orders."""
    await services.reply_addresses.confirm(caller.visitor, thread_id, body.code)


@router.delete("/threads/{thread_id}/email", status_code=204)
async def remove_address(thread_id: str, caller: Calling, services: Provided) -> None:
    await services.reply_addresses.remove(caller.visitor, thread_id)


@router.post("/threads/{thread_id}/seen", status_code=204)
async def seen(thread_id: str, body: Seen, caller: Calling, services: Provided) -> None:
    """Staff replies up to this event need not be emailed."""
    await services.database.run(access_thread, caller.visitor, thread_id)
    await services.database.run(mark_seen, thread_id, body.event_id)


@router.post("/links")
async def open_link(body: Link, caller: Calling, services: Provided) -> Opened:
    """Spends an emailed link, which lets the caller into that one thread."""
    if thread_id := await services.database.run(use_link, caller.visitor, body.token):
        return Opened(thread_id=thread_id)
    raise NotFoundError("bad_link", "This link has expired, or someone else has used it.")
