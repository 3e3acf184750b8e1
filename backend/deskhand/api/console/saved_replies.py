"""The team's saved replies."""

import secrets

from fastapi import APIRouter
from pydantic import BaseModel, Field

from deskhand.api.console.fields import Name, Text
from deskhand.inbox.saved_replies import (
    SavedReply,
    add_reply,
    change_reply,
    delete_reply,
    list_replies,
)
from deskhand.kit.database import Database


class ReplyDraft(BaseModel):
    title: Name
    text: Text = Field(min_length=1)


def routes(database: Database) -> APIRouter:
    router = APIRouter(prefix="/saved-replies")

    @router.get("")
    async def saved_replies() -> list[SavedReply]:
        return await database.run(list_replies)

    @router.post("")
    async def add_saved_reply(body: ReplyDraft) -> SavedReply:
        reply = SavedReply(secrets.token_hex(12), body.title, body.text)
        await database.run(add_reply, reply)
        return reply

    @router.put("/{reply_id}", status_code=204)
    async def change_saved_reply(reply_id: str, body: ReplyDraft) -> None:
        await database.run(change_reply, SavedReply(reply_id, body.title, body.text))

    @router.delete("/{reply_id}", status_code=204)
    async def delete_saved_reply(reply_id: str) -> None:
        await database.run(delete_reply, reply_id)

    return router
