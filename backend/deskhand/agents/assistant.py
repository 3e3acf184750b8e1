"""One turn of the assistant: route, look up, word the answer, and show its records."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from deskhand.actions.records import Action
from deskhand.agents.answer import Answer, combine
from deskhand.agents.delivery import Delivery
from deskhand.agents.drafting import Drafter, Part, asks_for_change, whole
from deskhand.agents.escalation import Escalation
from deskhand.agents.extractive.page import notice_page
from deskhand.agents.grounding import Grounding
from deskhand.agents.lookups import Lookups
from deskhand.agents.model_turn import Assignment, ModelTurn
from deskhand.agents.passing import PassingOn
from deskhand.agents.reading.clarifying import doubt_about
from deskhand.agents.reading.question import Question
from deskhand.agents.reading.reader import Reader
from deskhand.agents.reporter import Reporter
from deskhand.agents.specialists import OFF_TOPIC
from deskhand.agents.team.toolsets import Told
from deskhand.agents.tools.tool import ToolContext
from deskhand.agents.voice import Voice
from deskhand.conversations.memory import TurnMemory
from deskhand.handoff.cues import without_request
from deskhand.kit.telemetry.spans import span

if TYPE_CHECKING:
    from deskhand.agents.model_engine import ModelEngine


@dataclass(frozen=True)
class Assistant:
    reader: Reader
    model: "ModelEngine | None"

    @property
    def model_within_budget(self) -> "ModelEngine | None":
        return None if self.model and self.model.budget.is_spent else self.model


class Turn:
    """The extractive engine always goes first. Its look-ups spare the model a round trip, and
    its answer is ready should the model fail or be blocked."""

    def __init__(
        self,
        assistant: Assistant,
        context: ToolContext,
        earlier: Sequence[TurnMemory],
        memory: TurnMemory,
        reporter: Reporter,
        escalation: Escalation | None = None,
    ) -> None:
        self._escalation = escalation or Escalation(memory)
        self._reader = assistant.reader
        self._shop = context.shop
        self._memory = memory
        self._reporter = reporter
        grounding = Grounding(context.shop, [*earlier, memory])
        self._lookups = lookups = Lookups(context, memory, grounding, reporter)
        self._voice = voice = Voice(grounding.evidence, self._shop.wording, memory, reporter)
        self._passing = PassingOn(self._reader, self._shop.team, memory.focus)
        engine, made = assistant.model_within_budget, self._passing.made
        self._model = ModelTurn(engine, earlier, memory, voice, reporter, made) if engine else None
        self._drafter = Drafter(lookups, memory.focus, self._escalation, self._model)
        self._delivery = Delivery(
            self._drafter, self._model, voice, lookups, grounding, memory, reporter
        )
        self._last_answer = earlier[-1].answer if earlier else ""
        asked = (turn.question for turn in reversed(earlier) if turn.is_written_by_shopper)
        self._last_question = next(asked, "")

    async def run(self) -> Action | None:
        """Gives the action that it offers the shopper, if any."""
        memory, focus = self._memory, self._memory.focus
        focus.cart = {}
        with self._reporter.step("route"), span("route"):
            questions, left_over = await self._read()
        focus.form = None
        unclear = self._to_clarify(questions)
        if not any(map(asks_for_change, questions)):
            focus.errand = None
        if not questions:
            memory.outcome = "for_staff"
            await self._leave_to_staff()
            return None
        self._passing.hear(questions)
        answer = await self._answer(questions, unclear, left_over)
        if focus.doubt or not answer.found:
            memory.outcome = "clarifying" if focus.doubt else "unanswered"
        await self._escalation.judge(questions, answer)
        return answer.action

    async def go_on_from(self, told: Told) -> Action | None:
        """After an approved action, which may be what a waiting specialist was waiting for."""
        question = self._passing.after_action(told, self._last_question)
        return (await self._answer([question])).action if question else None

    async def put_into_words(self, tool: str) -> bool:
        """Has a model word what a look-up gave after its form. False if none did."""
        owner = next((specialist for specialist in self._shop.team if specialist.owns(tool)), None)
        if not (self._model and owner):
            return False
        # With none of its toolsets, so that it cannot offer a second form.
        wording_only = replace(owner, toolsets=(), passes_to=())
        with self._reporter.working([owner]):
            task = Assignment([wording_only], self._lookups.by(owner.name), self._last_question)
            said = await self._model.write(task)
        self._voice.go_on(said.text if said else "")
        return bool(said and said.text.strip())

    async def _read(self) -> tuple[list[Question], int]:
        """The questions that are the assistant's to answer, and how many more there were."""
        message, focus, escalation = self._memory.question, self._memory.focus, self._escalation
        notice_page(self._lookups.context.storefront, message, focus, self._shop)
        questions, left_over = self._reader.read(message, focus, self._last_answer)
        if self._model and not escalation.holds_back:
            questions = [await self._settled(self._model, question) for question in questions]
        self._reporter.routed(questions[0].route.shown)
        await escalation.hear(questions)
        if not escalation.holds_back:
            return questions, left_over
        if (rest := without_request(message)) is not None:
            questions, _ = self._reader.read(rest, focus) if rest else ([], 0)
        return list(filter(escalation.is_for_assistant, questions)), 0

    async def _settled(self, model: ModelTurn, question: Question) -> Question:
        """What is like none of the examples may still be some specialist's."""
        is_open = not question.route.is_confident or question.route.intent == OFF_TOPIC
        if is_open and (chosen := await model.choose(question.text, self._lookups.context.spent)):
            return self._reader.read_for(chosen, question.text, self._memory.focus)
        return question

    def _to_clarify(self, questions: Sequence[Question]) -> Question | None:
        """With no model to decide, the shopper is asked. Never twice in a row."""
        focus = self._memory.focus
        may_ask = not (self._model or focus.doubt or focus.proof)
        doubts = ((q, doubt_about(q, self._shop)) for q in questions if may_ask)
        unclear, focus.doubt = next(((q, doubt) for q, doubt in doubts if doubt), (None, None))
        return unclear

    async def _answer(
        self, questions: Sequence[Question], unclear: Question | None = None, left_over: int = 0
    ) -> Answer:
        """With the answers of those to whom the conversation is then passed."""
        names = dict.fromkeys(question.route.specialist for question in questions)
        with self._reporter.working([self._shop.team[name] for name in names]):
            parts = await self._drafter.draft(questions, unclear, left_over)
            parts = await self._deliver(parts)
        if following := self._passing.next_question(parts):
            return combine([whole(parts), await self._answer([following])])
        return whole(parts)

    async def _deliver(self, parts: list[Part]) -> list[Part]:
        self._reporter.routed(parts[0].route)
        self._reporter.credit(parts[0].question.route.specialist)
        if not self._escalation.holds_back or self._is_worth_saying(whole(parts)):
            return await self._delivery.deliver(parts)
        await self._leave_to_staff()
        return parts

    def _is_worth_saying(self, draft: Answer) -> bool:
        """Whoever calls a person over the last answer does not want to hear it again."""
        is_repeat = draft.text == self._last_answer and not (draft.action or draft.cart)
        return (draft.found or draft.is_final) and (self._escalation.is_waiting or not is_repeat)

    async def _leave_to_staff(self) -> None:
        """A turn that calls a person leaves the telling to its notice."""
        if self._escalation.is_waiting:
            await self._voice.recite(self._shop.wording.say("handoff.noted"))
