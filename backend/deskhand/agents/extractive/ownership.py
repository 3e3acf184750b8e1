"""The answer for someone who asks to change an order that is not known to be theirs."""

from deskhand.agents.answer import Answer
from deskhand.agents.extractive.desk import Desk


async def not_the_owner(desk: Desk) -> Answer:
    """It must not depend on whether the order exists. `NotOwner` is the tools' counterpart."""
    return Answer(desk.say("action.not_owner"), needs_owner=True)
