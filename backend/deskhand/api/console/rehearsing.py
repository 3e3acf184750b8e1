"""Trying a question."""

from typing import Annotated

from fastapi import APIRouter
from pydantic import BaseModel, StringConstraints

from deskhand.turns.rehearsal import Rehearsal, Rehearsals


def routes(rehearsals: Rehearsals, longest_message: int) -> APIRouter:
    router = APIRouter()

    class Trial(BaseModel):
        question: Annotated[
            str, StringConstraints(strip_whitespace=True, min_length=1, max_length=longest_message)
        ]

    @router.post("/rehearsals")
    async def try_question(body: Trial) -> Rehearsal:
        """What a guest would be told at the start of a chat. Nothing is stored."""
        return await rehearsals.rehearse(body.question)

    return router
