"""Stops a request that is silent, too slow or too large."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass

from deskhand.agents.models.failure import ModelFailure


@dataclass(frozen=True)
class ReplyLimits:
    silence_seconds: float
    total_seconds: float
    characters: int = 100_000
    """Text, reasoning and tool calls together."""


class Watchdog:
    def __init__(self, limits: ReplyLimits) -> None:
        self._limits = limits
        self._loop = asyncio.get_running_loop()
        self._started = self._last_progress = self._loop.time()
        self._characters = 0
        self._scope = asyncio.timeout(None)
        self._timer = self._loop.call_soon(self._check)
        self._interruption: Exception | None = None

    @asynccontextmanager
    async def watching(self) -> AsyncIterator[None]:
        try:
            async with self._scope:
                yield
        except Exception:
            if self._interruption is None:
                raise
        finally:
            self._timer.cancel()
        if self._interruption is not None:
            raise self._interruption

    def interrupt(self, error: Exception) -> None:
        """Cancel the watched block, which then raises `error`."""
        if self._interruption is None:
            self._interruption = error
            self._scope.reschedule(self._loop.time())

    def note_progress(self, characters: int) -> None:
        if not characters:
            return
        self._last_progress = self._loop.time()
        self._characters += characters
        if self._characters > self._limits.characters:
            raise ModelFailure(f"The reply grew past {self._limits.characters:,} characters.")

    def _check(self) -> None:
        # Looking again when a limit could be due is cheaper than moving a timer for each token.
        now, limits = self._loop.time(), self._limits
        silence_left = self._last_progress + limits.silence_seconds - now
        total_left = self._started + limits.total_seconds - now
        if silence_left <= 0:
            self.interrupt(ModelFailure(f"The model was silent for {limits.silence_seconds:g} s."))
        elif total_left <= 0:
            self.interrupt(ModelFailure(f"The reply took over {limits.total_seconds:g} s."))
        else:
            self._timer = self._loop.call_later(min(silence_left, total_left), self._check)
