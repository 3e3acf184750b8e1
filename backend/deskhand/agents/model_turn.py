"""A language model's part in one turn."""

from collections.abc import Sequence
from dataclasses import dataclass

import structlog

from deskhand.agents.history import model_history
from deskhand.agents.lookups import Lookups
from deskhand.agents.model_engine import ModelEngine
from deskhand.agents.models import ModelFailure
from deskhand.agents.reporter import Reporter
from deskhand.agents.specialists import Specialist
from deskhand.agents.tools.changes import ChangeResult
from deskhand.agents.voice import Voice
from deskhand.conversations.memory import TurnMemory
from deskhand.guardrails.gate import BlockedError
from deskhand.kit.errors import UnavailableError

log = structlog.get_logger()


@dataclass(frozen=True)
class ModelTurn:
    engine: ModelEngine
    earlier: Sequence[TurnMemory]
    memory: TurnMemory
    lookups: Lookups
    voice: Voice
    reporter: Reporter

    async def reply(self, team: Sequence[Specialist]) -> bool:
        """False if the model failed or was blocked, so that the records must answer."""
        history = model_history(self.earlier, self.memory)
        try:
            with self.voice.speaking() as gate:
                await self.engine.reply(team, history, self.lookups, gate, self.reporter)
        except BlockedError:
            return False
        except Exception as error:
            self._note_failure(error)
            if not self.reporter.mid_message:
                return False
            self.memory.answer = ""
            message = self.lookups.context.shop.wording.say("failure.reply_cut_off")
            raise UnavailableError("reply_cut_off", message) from error
        return True

    async def propose(self) -> ChangeResult | None:
        """It may make out a part of a change that the shopper would have to be asked for."""
        history, made_ahead = model_history(self.earlier, self.memory), len(self.lookups.results)
        try:
            await self.engine.propose(history, self.lookups, self.reporter)
        except Exception as error:
            self._note_failure(error)
        own = reversed(self.lookups.results[made_ahead:])
        return next((result for result in own if isinstance(result, ChangeResult)), None)

    def _note_failure(self, error: Exception) -> None:
        is_upstream = isinstance(error, ModelFailure)
        cause = str(error) if is_upstream else type(error).__name__
        log.warning("model_failed", cause=cause, exc_info=not is_upstream)
        self.reporter.note_for_staff("model_failed", cause)
