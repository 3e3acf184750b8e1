"""What a live run does between its first event and its last."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from deskhand.actions.calls import ToolAction
from deskhand.actions.execution import Executor
from deskhand.actions.records import Action, OrderAction
from deskhand.agents.assistant import Assistant, Turn
from deskhand.agents.escalation import Escalation
from deskhand.agents.routing.router import Route
from deskhand.agents.shop import Shop
from deskhand.agents.specialists import GENERAL, HUMAN
from deskhand.agents.storefront import Storefront
from deskhand.agents.team.toolsets import Told
from deskhand.agents.tools.remote import drop_task
from deskhand.agents.tools.tool import ToolContext
from deskhand.business.handoff import Trigger
from deskhand.conversations.memory import TurnMemory
from deskhand.kit.database import Database
from deskhand.kit.mail import Mailer
from deskhand.kit.markdown import escape
from deskhand.kit.patience import patiently
from deskhand.kit.telemetry.genai import tool_span
from deskhand.turns.admitted import Admitted, Asked, Settled
from deskhand.turns.calling import carry_out_call
from deskhand.turns.confirming import confirm_with_agent
from deskhand.turns.dispatch import Dispatch
from deskhand.turns.recorder import Recorder


@dataclass(frozen=True)
class Answering:
    database: Database
    executor: Executor
    mailer: Mailer | None
    dispatch: Dispatch

    async def run(
        self, admitted: Admitted, recorder: Recorder, assistant: Assistant, shop: Shop
    ) -> Action | None:
        """Gives the action that now waits for approval, if there is one."""
        if isinstance(admitted, Asked):
            return await self._answer(admitted, recorder, assistant, shop)
        if isinstance(admitted, Settled):
            return await self._settle(admitted, recorder, assistant, shop)
        if admitted.owner != "staff":
            recorder.say(admitted.memory.answer)
        return None

    async def _answer(
        self, asked: Asked, recorder: Recorder, assistant: Assistant, shop: Shop
    ) -> Action | None:
        with recorder.step("guard"):
            for verdict in asked.screened.verdicts:
                recorder.verdict(verdict)
        if asked.memory is None:
            is_waiting = asked.owner == "waiting"
            recorder.say(shop.wording.say("handoff.noted" if is_waiting else "chat.refusal"))
            return None
        if asked.reply_to_code:
            asked.memory.answer = shop.wording.say(f"proof.{asked.reply_to_code}")
            recorder.say(asked.memory.answer)
            return None
        escalation = self._escalation(asked, asked.memory)
        context = self._context(asked, shop)
        turn = Turn(assistant, context, asked.earlier, asked.memory, recorder, escalation)
        try:
            action = await self._take(turn, asked, escalation, recorder)
        except Exception:
            await escalation.miss()
            await self._hand_off(asked, escalation, recorder)
            raise
        await self._hand_off(asked, escalation, recorder)
        return action

    async def _take(
        self, turn: Turn, asked: Asked, escalation: Escalation, recorder: Recorder
    ) -> Action | None:
        if asked.wants_person:
            await escalation.call("asked")
        if escalation.trigger is None:
            return await turn.run()
        recorder.routed(Route(GENERAL.name, HUMAN, confidence=1.0))
        escalation.memory.outcome = "for_staff"
        return None

    def _escalation(self, asked: Asked, memory: TurnMemory) -> Escalation:
        async def can_call(trigger: Trigger) -> bool:
            return await patiently(
                self.database.run, self.dispatch.can_call, asked.run.thread_id, trigger
            )

        return Escalation(
            memory,
            self.dispatch.settings.attempts,
            can_call,
            is_waiting=asked.owner == "waiting",
            was_asked_back=any(turn.outcome == "clarifying" for turn in asked.earlier[-1:]),
        )

    def _context(self, asked: Asked | Settled, shop: Shop) -> ToolContext:
        typed = [turn.question for turn in (*asked.earlier, asked.memory) if turn]
        return ToolContext(
            shop.for_one_turn(),
            asked.asker,
            asked.placeholders,
            typed,
            self.database,
            self.mailer,
            asked.storefront if isinstance(asked, Asked) else Storefront(),
        )

    async def _hand_off(self, asked: Asked, escalation: Escalation, recorder: Recorder) -> None:
        if escalation.trigger is None:
            return
        memory = escalation.memory
        case = asked.run.thread_id, escalation.trigger, memory, recorder.route
        handoff, notice = await patiently(self.database.run, self.dispatch.prepare, *case)
        memory.answer = f"{memory.answer}\n\n{notice.text}".strip()
        enqueue = partial(self.dispatch.enqueue, handoff=handoff, address=asked.asker.address)
        recorder.hand_off(notice, enqueue)

    async def _settle(
        self, settled: Settled, recorder: Recorder, assistant: Assistant, shop: Shop
    ) -> Action | None:
        memory, context = settled.memory, self._context(settled, shop)
        if settled.action.card.status == "declined":
            memory.focus.passed = []
        # Made only when needed, so that it knows what the action has added to the memory.
        turn = partial(Turn, assistant, context, settled.earlier, memory, recorder)
        told = await self._carry_out(settled, recorder, context, turn)
        if isinstance(told, Action):
            return told
        if told and (told.passing or memory.focus.passed) and settled.owner == "bot":
            recorder.end_message()
            return await turn().go_on_from(told)
        return None

    async def _carry_out(
        self, settled: Settled, recorder: Recorder, context: ToolContext, turn: Callable[[], Turn]
    ) -> Told | Action | None:
        """Gives what came of it, if that is known, or the form that follows it."""
        action = settled.action
        if isinstance(action, ToolAction) and (task := action.call.task):
            if action.card.status == "running":
                return await confirm_with_agent(action, task, settled, context, recorder)
            drop_task(task.specialist, settled.memory.focus, context)
        if isinstance(action, ToolAction) and action.card.status == "running":
            return await carry_out_call(
                action, settled, context, recorder, lambda tool: turn().put_into_words(tool)
            )
        if isinstance(action, OrderAction) and action.card.status == "requested":
            with tool_span(action.change.kind):
                action = await self.executor.execute(action)
        if action != settled.action:
            recorder.revise(action)
        settled.memory.answer = escape(action.card.note or "")
        recorder.say(settled.memory.answer)
        return Told(settled.memory.answer) if action.card.status in ("requested", "done") else None
