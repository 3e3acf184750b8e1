"""Gives the drafts to the shopper as one reply, each in a model's words where there is one."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace

from deskhand.agents.answer import Answer
from deskhand.agents.attribution import attribute
from deskhand.agents.drafting import Drafter, Part, whole, with_one_action
from deskhand.agents.extractive.desk import Desk
from deskhand.agents.extractive.own_tools import tell_own_result
from deskhand.agents.extractive.references import turn_to
from deskhand.agents.grounding import Grounding
from deskhand.agents.lookups import Lookups
from deskhand.agents.model_turn import Assignment, ModelTurn, Said
from deskhand.agents.reading.follow_ups import follow
from deskhand.agents.reporter import Reporter
from deskhand.agents.shop import Shop
from deskhand.agents.specialists import GENERAL, Specialist
from deskhand.agents.tools.orders import OrderFound
from deskhand.agents.tools.purchases import Queried
from deskhand.agents.tools.tool import ToolResult
from deskhand.agents.voice import Voice
from deskhand.conversations.memory import TurnMemory
from deskhand.kit.tasks import alongside

_READINGS_OFFERED = 2

Share = list[Part]
"""The parts that one model's run words, or that are recited together."""


@dataclass(frozen=True)
class Delivery:
    drafter: Drafter
    model: ModelTurn | None
    voice: Voice
    lookups: Lookups
    grounding: Grounding
    memory: TurnMemory
    reporter: Reporter

    @property
    def _shop(self) -> Shop:
        return self.lookups.context.shop

    async def deliver(self, parts: list[Part]) -> list[Part]:
        """Gives the parts as they were told."""
        draft = whole(parts)
        self.grounding.add_products(product.id for product in draft.products[:10])
        if self.model and not any(part.is_verbatim for part in parts):
            self.memory.focus.errand = None
        with self.voice.one_reply():
            made_ahead = len(self.lookups.results)
            told = await self._tell(self._shares(parts))
            self._add_limits(self.lookups.results[made_ahead:])
        for card in whole(told).cards(self._shop):
            self.reporter.show(card)
        for offer in draft.cart:
            self.lookups.leave_to_page(offer)
        return told

    def _shares(self, parts: list[Part]) -> list[Share]:
        """Where the router may well be wrong, one model gets the whole message and decides."""
        if not self.model or not all(part.question.route.is_confident for part in parts):
            return [parts]
        shares: dict[Hashable, Share] = {}
        for part in parts:
            shares.setdefault(self._run_for(part), []).append(part)
        return list(shares.values())

    def _run_for(self, part: Part) -> Hashable:
        """Specialists as they are built in share one, which costs less and reads better."""
        name = part.question.route.specialist
        return part.is_verbatim, name if name in self._shop.business.specialists else None

    async def _tell(self, shares: Sequence[Share]) -> list[Part]:
        """The first streams while the others are worded unheard. So is one that follows what has
        been said already, which taking back a blocked stream would take with it."""
        is_whole = len(shares) == 1 and not self.memory.answer
        aloud = [] if self.memory.answer else shares[:1]
        async with alongside(map(self._unheard, shares[len(aloud) :])) as later:
            told = [part for share in aloud for part in await self._aloud(share, is_whole=is_whole)]
            for task in later:
                told = with_one_action([*told, await task], self._shop.wording)
                self.voice.go_on(told[-1].answer.text)
        return told

    async def _aloud(self, share: Share, *, is_whole: bool) -> list[Part]:
        if self.model and not any(part.is_verbatim for part in share):
            task = self._assignment(share, is_whole=is_whole)
            said = await self.model.speak(task)
            if self._found_shop_down(task):
                share = await self._with_outage(share)
            elif said:
                part = self._as_worded(share, task, said)
                if said.ended_by:
                    self.voice.go_on(self.voice.vetted(part.answer.text))
                return [part]
            with self.reporter.step("answer_from_records"):
                await self.voice.withdraw()
                await self.voice.recite(whole(share).text)
        else:
            await self.voice.recite(whole(share).text)
        return share

    async def _unheard(self, share: Share) -> Part:
        """As one part, whose text has passed the gate."""
        part = share[0].saying(whole(share))
        if self.model and not any(part.is_verbatim for part in share):
            task = self._assignment(share, is_whole=False)
            said = await self.model.write(task)
            if self._found_shop_down(task):
                [part] = await self._with_outage(share)
            elif said:
                part = self._as_worded(share, task, said)
                if not said.ended_by:
                    return part
        return part.saying(replace(part.answer, text=self.voice.vetted(part.answer.text)))

    def _found_shop_down(self, task: Assignment) -> bool:
        return self._shop.is_down and bool(task.lookups.tools_called)

    async def _with_outage(self, share: Share) -> Share:
        """A draft that is only a guess is left out."""
        sure = [part for part in share if part.answer.found and part.question.route.is_confident]
        return await self.drafter.minding_outage(sure or [share[0].saying(Answer(""))])

    def _add_limits(self, results: Sequence[ToolResult]) -> None:
        """A model may leave out that its own look-up saw only a part of the orders."""
        for result in results:
            limit = result.caveat(self._shop) if isinstance(result, OrderFound | Queried) else None
            if limit and limit not in self.memory.answer:
                self.voice.go_on(self.voice.vetted(limit))

    def _assignment(self, share: Share, *, is_whole: bool) -> Assignment:
        asked = " ".join(dict.fromkeys(part.question.text for part in share))
        lookups = self.lookups.by(share[0].question.route.specialist)
        return Assignment(self._specialists(share), lookups, None if is_whole else asked)

    def _specialists(self, share: Share) -> list[Specialist]:
        team, routes = self._shop.team, [part.question.route for part in share]
        names = [route.specialist for route in routes]
        if unsure := [route for route in routes if not route.is_confident]:
            rivals = (r.specialist for route in unsure for r in route.readings[:_READINGS_OFFERED])
            names += [GENERAL.name, *(name for name in rivals if team[name].tool_intents)]
        return [team[name] for name in dict.fromkeys(names)]

    def _as_worded(self, share: Share, task: Assignment, said: Said) -> Part:
        part = self._as_the_model_read_it(share[0], task.lookups)
        if said.ended_by:
            desk = Desk(self._shop, task.lookups, self.memory.focus)
            return part.saying(tell_own_result(desk, said.ended_by))
        # The draft's records are for a reading that the model may have turned down.
        is_void = part is not share[0] and len(share) == 1
        return part.saying(self._attributed(said.text, Answer("") if is_void else whole(share)))

    def _as_the_model_read_it(self, part: Part, own: Lookups) -> Part:
        """An unsure route gives way to the model's last call."""
        decision, team = part.question.route, self._shop.team
        if decision.is_confident or not own.tools_called:
            return part
        takers = (r for r in decision.readings if team[r.specialist].owns(own.tools_called[-1]))
        route = next(takers, part.route)
        if route.specialist == part.route.specialist:
            return part
        self.reporter.routed(route)
        follow(self.memory.focus, route, team)
        return replace(part, route=route)

    def _attributed(self, text: str, draft: Answer) -> Answer:
        """Where the model's text points to nothing in particular, the draft's records stand."""
        answer = attribute(text, self.lookups.results, self.grounding, self._shop)
        if answer.products:
            turn_to(self.memory.focus, answer.products)
        products, articles = answer.products or draft.products, answer.articles or draft.articles
        found = draft.found or answer.found
        told = replace(answer, products=products, articles=articles, found=found)
        return replace(told, is_final=draft.is_final, is_dead_end=draft.is_dead_end)
