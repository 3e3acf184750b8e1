"""Gets one whole reply from any model, relaying its text and retrying while that is unseen."""

import random
from collections.abc import Sequence
from typing import cast

import tenacity
from pydantic_ai.messages import ModelMessage, ModelResponse
from pydantic_ai.settings import ModelSettings

from deskhand.agents.models.acceptance import accept
from deskhand.agents.models.batching import OnText
from deskhand.agents.models.failure import ModelFailure, NetworkFailure, fit_for_log
from deskhand.agents.models.quotes import without_quotes
from deskhand.agents.models.reply import Reader, Reply
from deskhand.agents.models.ticker import Ticker
from deskhand.agents.models.watchdog import ReplyLimits

ATTEMPTS = 3
FIRST_PAUSE_SECONDS = 0.2
RETRY_WINDOW_SECONDS = 4
"""No retry starts later than this after the first attempt."""


class RelaySettings(ModelSettings, total=False):
    deskhand_on_text: OnText


class Relay:
    def __init__(self, limits: ReplyLimits, secrets: Sequence[str] = ()) -> None:
        self._limits = limits
        self._secrets = secrets
        self._ticker = Ticker()

    async def request(
        self, read: Reader, history: Sequence[ModelMessage], settings: ModelSettings | None
    ) -> ModelResponse:
        on_text = cast(RelaySettings, settings or {}).get("deskhand_on_text", lambda _: None)
        retrying = tenacity.AsyncRetrying(
            retry=tenacity.retry_if_exception(_is_transient),
            wait=_pause,
            stop=tenacity.stop_after_attempt(ATTEMPTS)
            | tenacity.stop_before_delay(RETRY_WINDOW_SECONDS),
            reraise=True,
        )
        return await retrying(self._attempt, read, history, on_text)

    async def _attempt(
        self, read: Reader, history: Sequence[ModelMessage], on_text: OnText
    ) -> ModelResponse:
        reply = Reply(on_text, self._limits, self._ticker)
        try:
            response = await reply.receive(read)
        except ModelFailure as failure:
            message = fit_for_log(str(failure), self._secrets)
            if not isinstance(failure, NetworkFailure):
                message = without_quotes(message, history, reply.text)
            # Without its cause, whose text would carry the key into a logged traceback.
            raise ModelFailure(
                message,
                transient=failure.transient and not reply.text,
                retry_after=failure.retry_after,
            ) from None
        return accept(response, reply.text, history)


def _is_transient(error: BaseException) -> bool:
    return isinstance(error, ModelFailure) and error.transient


def _pause(state: tenacity.RetryCallState) -> float:
    failure = state.outcome.exception() if state.outcome else None
    asked = failure.retry_after if isinstance(failure, ModelFailure) else 0
    return max(FIRST_PAUSE_SECONDS * state.attempt_number * random.uniform(0.5, 1), asked)
