"""Has the extractive engine answer each question of a message, its specialists side by side."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from deskhand.agents.answer import Answer, combine
from deskhand.agents.escalation import Escalation
from deskhand.agents.extractive import engine as extractive
from deskhand.agents.extractive.change_replies import tell_result
from deskhand.agents.extractive.desk import Desk
from deskhand.agents.extractive.outage import with_outage
from deskhand.agents.lookups import Lookups
from deskhand.agents.model_turn import ModelTurn
from deskhand.agents.reading.clarifying import clarifying_question
from deskhand.agents.reading.follow_ups import follow
from deskhand.agents.reading.question import Question
from deskhand.agents.routing.router import Route
from deskhand.agents.specialists import HUMAN, ORDER_CHANGE
from deskhand.business.wording import Wording
from deskhand.conversations.memory import Errand, Focus
from deskhand.kit.tasks import alongside


@dataclass(frozen=True)
class Part:
    """One question's part of the reply."""

    question: Question
    answer: Answer
    route: Route
    """The one that answered, which may be a second opinion's."""

    @property
    def is_verbatim(self) -> bool:
        """What is said of a change, or of who takes over, is never a model's wording."""
        answer = self.answer
        is_done = answer.action or answer.is_verbatim or answer.passing
        return bool(is_done) or asks_for_change(self.question)

    def saying(self, answer: Answer) -> "Part":
        return replace(self, answer=answer)


def whole(parts: Sequence[Part]) -> Answer:
    return combine([part.answer for part in parts])


def with_one_action(parts: list[Part], wording: Wording) -> list[Part]:
    """A thread can have only one open, so those after the first are put off."""
    kept = list(parts)
    for at in [at for at, part in enumerate(parts) if part.answer.action][1:]:
        kept[at] = parts[at].saying(Answer(wording.say("team.one_action"), is_verbatim=True))
    return kept


def asks_for_change(question: Question) -> bool:
    return question.route.intent == ORDER_CHANGE and question.route.is_confident


class Drafter:
    def __init__(
        self, lookups: Lookups, focus: Focus, escalation: Escalation, model: ModelTurn | None
    ) -> None:
        self._desk = Desk(lookups.context.shop, lookups, focus, model.call if model else None)
        self._escalation = escalation
        self._model = model

    async def draft(
        self, questions: Sequence[Question], unclear: Question | None, left_over: int
    ) -> list[Part]:
        desk, clear = self._desk, [question for question in questions if question is not unclear]
        parts = with_one_action(await self._side_by_side(clear), desk.shop.wording)
        if left_over:
            last, text = (clear or questions)[-1], desk.say("chat.more_questions", count=left_over)
            parts.append(Part(last, Answer(text), last.route.shown))
        if unclear and desk.focus.doubt:
            text = clarifying_question(desk.focus.doubt, desk.shop)
            parts.append(Part(unclear, Answer(text), unclear.route.shown))
        return await self.minding_outage(parts)

    async def minding_outage(self, parts: list[Part]) -> list[Part]:
        desk = self._desk
        if not (desk.shop.visit and (failure := desk.shop.visit.failure)):
            return parts
        desk.lookups.note_for_staff("shop_failed", failure.message)
        desk = replace(desk, lookups=desk.lookups.by(parts[0].question.route.specialist))
        can_call = await self._escalation.can_offer()
        return [parts[0].saying(await with_outage(desk, whole(parts), can_call=can_call))]

    async def _side_by_side(self, questions: Sequence[Question]) -> list[Part]:
        """The built-in specialists share a lane, since "it" is what the one before has shown."""
        team = self._desk.shop.team
        lanes: dict[str, list[Question]] = {}
        for question in questions:
            specialist = team[question.route.specialist]
            lanes.setdefault("" if specialist.is_built_in else specialist.name, []).append(question)
        if len(lanes) < 2:
            return await self._in_order(questions)
        async with alongside(map(self._in_order, lanes.values())) as tasks:
            drafted = {id(part.question): part for task in tasks for part in await task}
        parts = [drafted[id(question)] for question in questions]
        follow(self._desk.focus, parts[-1].route, team)
        return parts

    async def _in_order(self, questions: Sequence[Question]) -> list[Part]:
        return [await self._part(question) for question in questions]

    async def _part(self, question: Question) -> Part:
        desk = replace(self._desk, lookups=self._desk.lookups.by(question.route.specialist))
        if question.route.intent == HUMAN and await self._escalation.can_call("asked"):
            offer = Answer(desk.say("handoff.offer"), is_verbatim=True)
            return Part(question, offer, question.route.shown)
        answer, route = await extractive.answer(desk, self._unless_guessed(question))
        if asks_for_change(question) and desk.focus.errand:
            answer = await self._complete_errand(desk, question, desk.focus.errand) or answer
        return Part(question, answer, route)

    def _unless_guessed(self, question: Question) -> Question:
        """Where a model can choose, a business's own tool is not called on a guess."""
        route, specialist = question.route, self._desk.shop.team[question.route.specialist]
        if self._model and not route.is_confident and route.intent in specialist.tool_intents:
            return replace(question, route=replace(route, intent=specialist.intents[0]))
        return question

    async def _complete_errand(
        self, desk: Desk, question: Question, errand: Errand
    ) -> Answer | None:
        # Only the shopper can approve, or put right a number that is none of theirs.
        if not self._model or errand.awaiting in ("approval", "number"):
            return None
        result = await self._model.propose(desk.lookups)
        return await tell_result(desk, question, errand, result) if result else None
