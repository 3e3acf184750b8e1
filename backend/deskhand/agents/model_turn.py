"""A language model's part in one turn. Importing this loads no model's library."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

import structlog

from deskhand.agents.brief import as_data
from deskhand.agents.lookups import Lookups
from deskhand.agents.reporter import Reporter
from deskhand.agents.specialists import Specialist, prompt
from deskhand.agents.team.equipment import equipment_for
from deskhand.agents.team.toolsets import OwnTool
from deskhand.agents.tools.changes import ChangeResult
from deskhand.agents.tools.own import OwnResult
from deskhand.agents.tools.tool import Spent
from deskhand.agents.voice import Voice
from deskhand.conversations.memory import TurnMemory
from deskhand.guardrails.gate import BlockedError, OutputGate
from deskhand.kit.errors import UnavailableError

if TYPE_CHECKING:
    from pydantic_ai.messages import ModelMessage

    from deskhand.agents.model_engine import ModelEngine

log = structlog.get_logger()


@dataclass(frozen=True)
class Assignment:
    specialists: Sequence[Specialist]
    lookups: Lookups
    only: str | None
    """What it is to answer, if that is not the whole of the shopper's message."""


@dataclass(frozen=True)
class Said:
    text: str
    ended_by: OwnResult | None
    """A call after which the model says no more: it offers an action, or passes the chat on."""


@dataclass(frozen=True)
class ModelTurn:
    engine: "ModelEngine"
    earlier: Sequence[TurnMemory]
    memory: TurnMemory
    voice: Voice
    reporter: Reporter
    passes_made: Collection[tuple[str, str]]

    async def speak(self, task: Assignment) -> Said | None:
        """Streams to the shopper. None if the model failed or was blocked."""
        try:
            with self.voice.speaking() as gate:
                ended_by = await self._reply(task, gate)
        except BlockedError:
            return None
        except Exception as error:
            self._note_failure(error)
            if not self.reporter.mid_message:
                return None
            self.memory.answer = ""
            message = task.lookups.context.shop.wording.say("failure.reply_cut_off")
            raise UnavailableError("reply_cut_off", message) from error
        return Said(self.memory.answer, ended_by)

    async def write(self, task: Assignment) -> Said | None:
        """The same, unheard. What it said before a call of its own is left out."""
        pieces: list[tuple[int, str]] = []
        calls = task.lookups.tools_called
        try:
            with self.voice.speaking(lambda text: pieces.append((len(calls), text))) as gate:
                ended_by = await self._reply(task, gate)
        except BlockedError:
            return None
        except Exception as error:
            self._note_failure(error)
            return None
        return Said("".join(text for after, text in pieces if after == len(calls)), ended_by)

    async def propose(self, lookups: Lookups) -> ChangeResult | None:
        """It may make out a part of a change that the shopper would have to be asked for."""
        made_ahead = len(lookups.results)
        try:
            await self.engine.propose(self._history(None), lookups, self.reporter)
        except Exception as error:
            self._note_failure(error)
        own = reversed(lookups.results[made_ahead:])
        return next((result for result in own if isinstance(result, ChangeResult)), None)

    async def call(self, tool: OwnTool, lookups: Lookups) -> OwnResult | None:
        """With the arguments that the shopper has given. None if the model makes no call."""
        history = self._history(tool.title if self.memory.answer else None)
        try:
            return await self.engine.call(tool, history, lookups, self.reporter)
        except Exception as error:
            self._note_failure(error)
            return None

    async def choose(self, question: str, spent: Spent) -> str | None:
        """The specialist for it, if a model is asked and names one."""
        try:
            return await self.engine.choose(question, self.earlier, spent, self.reporter)
        except Exception as error:
            self._note_failure(error)
            return None

    async def _reply(self, task: Assignment, gate: OutputGate) -> OwnResult | None:
        history = self._history(task.only)
        equipment = await equipment_for(task.specialists, self.memory.focus, self.passes_made)
        for cause in equipment.failures:
            self.reporter.note_for_staff("tool_failed", cause)
        return await self.engine.reply(
            task.specialists, equipment, history, task.lookups, gate, self.reporter
        )

    def _history(self, only: str | None) -> "list[ModelMessage]":
        from deskhand.agents.history import model_history

        now = self.memory
        if only is None:
            return model_history(self.earlier, now)
        note = prompt("share").format(question=as_data(only))
        if not now.answer:
            noted = now.model_copy(update={"question": f"{now.question}\n\n{note}"})
            return model_history(self.earlier, noted)
        so_far = now.model_copy(update={"lookups": []})
        return model_history(
            [*self.earlier, so_far], TurnMemory(question=note, lookups=now.lookups)
        )

    def _note_failure(self, error: Exception) -> None:
        from deskhand.agents.models import ModelFailure

        is_upstream = isinstance(error, ModelFailure | TimeoutError)
        cause = str(error) if isinstance(error, ModelFailure) else type(error).__name__
        log.warning("model_failed", cause=cause, exc_info=not is_upstream)
        self.reporter.note_for_staff("model_failed", cause)
