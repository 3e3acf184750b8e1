"""The same turn as plain JSON, for callers that do not stream."""

from uuid import uuid4

import orjson
from fastapi import APIRouter
from pydantic import BaseModel

from deskhand.agents.cards import Source
from deskhand.api.services import Calling, Provided
from deskhand.conversations.entries import Entry
from deskhand.conversations.transcript import Transcript
from deskhand.kit.errors import ConflictError, UnavailableError
from deskhand.turns.admission import TurnRequest

router = APIRouter(tags=["chat"])


class ChatRequest(BaseModel, extra="forbid"):
    message: str
    thread_id: str | None = None


class ChatReply(BaseModel):
    reply: str
    thread_id: str
    sources: list[Source]


@router.post("/api/chat")
async def chat(body: ChatRequest, caller: Calling, services: Provided) -> ChatReply:
    """Answers one message, once the whole reply is ready."""
    thread_id = str(uuid4()) if body.thread_id is None else body.thread_id
    request = TurnRequest(thread_id, str(uuid4()), str(uuid4()), body.message)
    run = await services.turns.start(caller.asker, request)
    entries = [entry async for batch in services.event_log.follow_run(run) for entry in batch]
    _require_success(entries[-1])
    transcript = Transcript()
    transcript.extend(entries)
    messages = transcript.streamed
    texts = [m["content"] for m in messages if m["role"] == "assistant" and "content" in m]
    cited = [m["content"]["items"] for m in messages if m.get("activityType") == "sources"]
    sources = [Source.model_validate(item) for items in cited for item in items]
    return ChatReply(reply="\n\n".join(texts), thread_id=thread_id, sources=sources)


def _require_success(last: Entry) -> None:
    event = orjson.loads(last.body)
    if not last.ends_run:
        raise UnavailableError("interrupted", "The server stopped before the reply was finished.")
    if "outcome" not in event:
        raise UnavailableError(event["code"], event["message"])
    if event["outcome"]["type"] == "cancelled":
        raise ConflictError("cancelled", "The reply was stopped before it was finished.")
