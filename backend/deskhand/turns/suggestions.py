"""What the assistant would say in a member's place."""

from collections.abc import Mapping, Sequence

from deskhand.agents.cards import Source
from deskhand.agents.specialists import GENERAL, ORDER_CHANGE
from deskhand.commerce.order_book import Asker
from deskhand.conversations.memory import TurnMemory
from deskhand.guardrails.placeholders import PLACEHOLDER
from deskhand.identity.visitors import Visitor
from deskhand.kit.camel import CamelModel
from deskhand.turns.rehearsal import Rehearsal, Rehearsals

_MOST_TRIED = 3


class Suggestion(CamelModel):
    question: str | None = None
    """The shopper's latest message that asks for something."""
    text: str | None = None
    """None where the sources hold no answer, or the question is for a change to an order."""
    sources: Sequence[Source] = ()
    asks_for_change: bool = False


async def suggest(
    rehearsals: Rehearsals,
    turns: Sequence[TurnMemory],
    visitor: Visitor,
    placeholders: Mapping[str, str],
) -> Suggestion:
    """A greeting or a call for a person is passed over, for the question before it."""
    asker = Asker(visitor, address=f"suggestion for {visitor.id}")
    asked = [index for index, turn in enumerate(turns) if turn.is_written_by_shopper]
    for index in reversed(asked[-_MOST_TRIED:]):
        question = turns[index].question
        tried = await rehearsals.rehearse(
            question, turns[:index], asker, placeholders, may_hand_off=False
        )
        if tried.specialist not in (None, GENERAL.name):
            return _suggestion(question, tried, placeholders)
    return Suggestion()


def _suggestion(question: str, tried: Rehearsal, placeholders: Mapping[str, str]) -> Suggestion:
    asks_for_change = tried.offers_action or tried.intent == ORDER_CHANGE
    if asks_for_change or tried.outcome != "answered":
        return Suggestion(question=question, asks_for_change=asks_for_change)
    text = PLACEHOLDER.sub(lambda found: placeholders.get(found[0], found[0]), tried.answer)
    return Suggestion(question=question, text=text, sources=tried.sources)
