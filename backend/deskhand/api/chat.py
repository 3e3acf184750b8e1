"""The same turn as plain JSON, for callers that do not stream."""

from typing import Any, Self
from uuid import uuid4

import orjson
from fastapi import APIRouter
from pydantic import BaseModel, Field, model_validator

from deskhand.actions.records import ActionCard
from deskhand.agents.cards import Source
from deskhand.api.services import Calling, Provided
from deskhand.business.wording import Wording
from deskhand.conversations.entries import Entry
from deskhand.conversations.transcript import Transcript
from deskhand.handoff.records import Owner
from deskhand.kit.errors import ConflictError, UnavailableError
from deskhand.turns.requests import Message, Resume, TurnRequest

router = APIRouter(tags=["chat"])


class ChatRequest(BaseModel, extra="forbid"):
    message: str | None = None
    thread_id: str | None = None
    approve: str | None = Field(None, description="The id of the thread's pending action")
    decline: str | None = Field(None, description="The same, to turn it down")
    values: dict[str, Any] = Field({}, description="With `approve`: those of the action's form")

    @model_validator(mode="after")
    def _asks_one_thing(self) -> Self:
        if [self.message, self.approve, self.decline].count(None) != 2:
            raise ValueError("give exactly one of `message`, `approve` and `decline`")
        if self.values and self.approve is None:
            raise ValueError("`values` goes only with `approve`")
        return self

    def as_turn(self) -> TurnRequest:
        ids = str(uuid4()) if self.thread_id is None else self.thread_id, str(uuid4())
        if self.approve is not None:
            return TurnRequest(*ids, resume=Resume(self.approve, "approved", self.values))
        if self.decline is not None:
            return TurnRequest(*ids, resume=Resume(self.decline, "declined"))
        return TurnRequest(*ids, Message(str(uuid4()), self.message or ""))


class ChatReply(BaseModel):
    reply: str
    thread_id: str
    sources: list[Source]
    action: ActionCard | None = Field(
        None,
        exclude_if=lambda card: card is None,
        description="The action that waits for approval, or else the one that was just settled",
    )
    owner: Owner = Field(
        "bot",
        exclude_if=lambda owner: owner == "bot",
        description="Given once a person is asked for. Their replies are in the thread's events.",
    )


@router.post("/api/chat")
async def chat(body: ChatRequest, caller: Calling, services: Provided) -> ChatReply:
    """Answers one message, or settles an action, once the whole reply is ready."""
    run = await services.turns.start(caller.asker, body.as_turn())
    entries = [entry async for batch in services.event_log.follow_run(run) for entry in batch]
    return _reply(entries, services.turns.shop.wording)


def _reply(entries: list[Entry], wording: Wording) -> ChatReply:
    transcript, last = Transcript(entries), entries[-1]
    texts, owner = transcript.replies, transcript.state.get("owner", "bot")
    notices = [notice["text"] for notice in transcript.activities("handoff")]
    if orjson.loads(last.body).get("metadata") == {"stoppedBy": "staff"}:
        texts, owner = [wording.say("handoff.taken_over")], "staff"
    elif not notices:
        _require_success(last)
    cited = [item for sources in transcript.activities("sources") for item in sources["items"]]
    cards = transcript.activities("action")
    return ChatReply(
        reply="\n\n".join([*texts, *notices]),
        thread_id=last.thread_id,
        sources=list(map(Source.model_validate, cited)),
        action=ActionCard.model_validate(cards[-1]) if cards else None,
        owner=owner,
    )


def _require_success(last: Entry) -> None:
    event = orjson.loads(last.body)
    if not last.ends_run:
        raise UnavailableError("interrupted", "The server stopped before the reply was finished.")
    if "outcome" not in event:
        raise UnavailableError(event["code"], event["message"])
    if event["outcome"]["type"] == "cancelled":
        raise ConflictError("cancelled", "The reply was stopped before it was finished.")
