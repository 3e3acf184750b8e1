"""A turn for staff to look at. It takes the real path, and nothing of it is stored or sent."""

import asyncio
from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import replace
from typing import Literal

from pydantic import Field, JsonValue

from deskhand.agents.assistant import Assistant, Turn
from deskhand.agents.cards import Card, Source, SourcesCard
from deskhand.agents.escalation import Escalation
from deskhand.agents.routing.router import Route
from deskhand.agents.shop import Shop
from deskhand.agents.specialists import Specialist
from deskhand.agents.storefront import Storefront
from deskhand.agents.tools.tool import ToolContext
from deskhand.business.handoff import Trigger
from deskhand.commerce.order_book import Asker, FailedTries
from deskhand.conversations.memory import Outcome, TurnMemory
from deskhand.guardrails.placeholders import Placeholders
from deskhand.guardrails.screening import InputGuards
from deskhand.guardrails.verdict import Verdict
from deskhand.identity.visitors import Visitor
from deskhand.kit.camel import CamelModel
from deskhand.kit.database import Database
from deskhand.turns.dispatch import Dispatch
from deskhand.turns.openings import focus_after

_GUEST = Asker(Visitor("rehearsal"), address="rehearsal")
_NO_THREAD = ""


class Rehearsal(CamelModel):
    answer: str = ""
    """In Markdown."""
    outcome: Outcome | Literal["refused"] = "refused"
    sources: list[Source] = Field(default_factory=list)
    specialist: str | None = None
    intent: str | None = None
    confidence: float | None = None
    verdicts: list[Verdict] = Field(default_factory=list)
    """Those that are not a plain pass."""
    offers_action: bool = False
    """A shopper would get a card to approve, which the answer refers to."""


class Rehearsals:
    def __init__(
        self,
        database: Database,
        guards: InputGuards,
        dispatch: Dispatch,
        current: Callable[[], tuple[Assistant, Shop]],
    ) -> None:
        self._database = database
        self._guards = guards
        self._dispatch = dispatch
        self._current = current
        # Its own, or a mistyped address would use up the tries of the order's real owner.
        self._failed_tries = FailedTries()

    async def rehearse(
        self,
        question: str,
        earlier: Sequence[TurnMemory] = (),
        asker: Asker = _GUEST,
        placeholders: Mapping[str, str] | None = None,
        *,
        may_hand_off: bool = True,
    ) -> Rehearsal:
        """`earlier` and `placeholders` are a thread's, and are not changed. A handoff is only
        worded."""
        assistant, shop = self._current()
        shop = replace(shop, orders=shop.orders.counting_in(self._failed_tries)).for_one_turn()
        stand_ins, collector = Placeholders(placeholders), _Collector()
        screened = await asyncio.to_thread(self._guards.screen, question, stand_ins)
        for verdict in screened.verdicts:
            collector.verdict(verdict)
        if screened.outcome == "blocked":
            return collector.seen.model_copy(update={"answer": shop.wording.say("chat.refusal")})
        memory = TurnMemory(question=screened.text, focus=focus_after(earlier))
        memory.focus.remotes = {}  # Another agent must not take this for the shopper's own turn.
        typed = [turn.question for turn in (*earlier, memory)]
        # With no mailer, no code can be issued or sent.
        context = ToolContext(shop, asker, stand_ins, typed, self._database, None, Storefront())
        escalation = self._escalation(memory) if may_hand_off else Escalation(memory)
        action = await Turn(assistant, context, earlier, memory, collector, escalation).run()
        answer = f"{memory.answer}\n\n{await self._notice(escalation)}".strip()
        told = {"answer": answer, "outcome": memory.outcome, "offers_action": bool(action)}
        return collector.seen.model_copy(update=told)

    def _escalation(self, memory: TurnMemory) -> Escalation:
        async def can_call(trigger: Trigger) -> bool:
            return await self._database.run(self._dispatch.can_call, _NO_THREAD, trigger)

        return Escalation(memory, self._dispatch.settings.attempts, can_call)

    async def _notice(self, escalation: Escalation) -> str:
        if escalation.trigger is None:
            return ""
        case = _NO_THREAD, escalation.trigger, escalation.memory, None
        _, notice = await self._database.run(self._dispatch.prepare, *case)
        return notice.text


class _Collector:
    """The `Reporter` of a rehearsal. The turn's memory has the text."""

    def __init__(self) -> None:
        self.seen = Rehearsal()
        self.mid_message = False

    def step(self, name: str) -> AbstractContextManager[None]:
        return nullcontext()

    def routed(self, route: Route) -> None:
        self.seen = self.seen.model_copy(update=vars(route))

    def working(self, specialists: Sequence[Specialist]) -> AbstractContextManager[None]:
        return nullcontext()

    def credit(self, specialist: str) -> None:
        pass

    def tool_called(
        self, call_id: str, tool: str, arguments: dict[str, JsonValue], by: str | None = None
    ) -> None:
        self.mid_message = False

    def tool_returned(self, call_id: str, summary: str, by: str | None = None) -> None:
        pass

    def say(self, text: str) -> None:
        self.mid_message = True

    async def withdraw(self) -> None:
        self.mid_message = False

    def show(self, card: Card) -> None:
        if isinstance(card, SourcesCard):
            self.seen.sources += card.items

    def verdict(self, verdict: Verdict, by: str | None = None) -> None:
        self.mid_message = False
        if verdict.verdict != "passed":
            self.seen.verdicts.append(verdict)

    def used_tokens(self, model: str, input_tokens: int, output_tokens: int) -> None:
        pass

    def note_for_staff(self, name: str, detail: str) -> None:
        pass
