"""Taking a chat, writing in it, and giving it back."""

from fastapi import APIRouter, Response
from pydantic import BaseModel, Field

from deskhand.api.console.access import Working
from deskhand.api.console.fields import Text
from deskhand.api.streams import EVENT_STREAM, LastEventId, event_stream
from deskhand.conversations.entries import newest_id
from deskhand.conversations.log import EventLog
from deskhand.conversations.threads import thread_for_staff
from deskhand.kit.camel import CamelModel
from deskhand.kit.database import Database
from deskhand.turns.staff import StaffDesk, Writing


class Note(CamelModel, extra="forbid"):
    text: Text = Field(min_length=1)
    id: str | None = Field(
        None, pattern=r"^[A-Za-z0-9_-]{1,64}$", description="A retry under it is written once"
    )


class Reply(Note):
    last_event_id: int = Field(ge=0, lt=2**31, description="The last that its author has seen")
    force: bool = Field(False, description="Send it even if someone has written since")


class Assignment(CamelModel):
    member_id: str = Field(max_length=64)


class Closing(BaseModel, extra="forbid"):
    notes: Text = Field("", description="For staff only")


def routes(database: Database, event_log: EventLog, desk: StaffDesk) -> APIRouter:
    router = APIRouter(prefix="/threads/{thread_id}")

    @router.get("/events", response_class=Response, responses=EVENT_STREAM)
    async def follow_as_staff(thread_id: str, after: LastEventId = 0) -> Response:
        """The events after `Last-Event-ID`, those for staff included, and then each new one."""
        await database.run(thread_for_staff, thread_id)
        newest = await database.run(newest_id, thread_id)
        batches = event_log.follow(thread_id, after, "staff")
        return event_stream(batches, {"X-Last-Event-ID": str(newest)})

    @router.post("/claim", status_code=204)
    async def claim(thread_id: str, member: Working) -> None:
        """Takes a chat from the queue or from the assistant, but not from a colleague."""
        await desk.claim(member, thread_id)

    @router.post("/assign", status_code=204)
    async def assign(thread_id: str, body: Assignment, member: Working) -> None:
        """An admin can give any chat to anyone, or take it. An agent can pass on their own."""
        await desk.assign(member, thread_id, body.member_id)

    @router.post("/reply", status_code=204)
    async def reply(thread_id: str, body: Reply, member: Working) -> None:
        """Claims the chat too."""
        last_seen = None if body.force else body.last_event_id
        await desk.reply(member, thread_id, Writing(body.text, body.id, last_seen))

    @router.post("/note", status_code=204)
    async def note(thread_id: str, body: Note, member: Working) -> None:
        """For staff only. It changes nothing else."""
        await desk.note(member, thread_id, Writing(body.text, body.id))

    @router.post("/hand-back", status_code=204)
    async def hand_back(thread_id: str, member: Working, body: Closing | None = None) -> None:
        await desk.hand_back(member, thread_id, body.notes if body else "")

    @router.post("/resolve", status_code=204)
    async def resolve(thread_id: str, member: Working, body: Closing | None = None) -> None:
        await desk.resolve(member, thread_id, body.notes if body else "")

    return router
