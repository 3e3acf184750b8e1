"""One clock for all streams, so the process wakes for a batch of tokens and not for each."""

import asyncio
from collections.abc import Callable

# Every stream costs a log row and a write at each tick, so a busy process ticks more slowly.
_QUIET_SECONDS, _BUSY_SECONDS = 0.05, 0.08
_STREAMS_WHEN_BUSY = 30


class Ticker:
    """It runs only while something waits for it."""

    def __init__(self) -> None:
        self._timer: asyncio.TimerHandle | None = None
        self._seconds = _QUIET_SECONDS
        self._ticked = asyncio.Event()
        self._callbacks: list[Callable[[], None]] = []

    def call_on_tick(self, callback: Callable[[], None]) -> None:
        self._callbacks.append(callback)
        self._arm()

    async def sleep(self) -> None:
        """Wake on the next tick, ahead of its callbacks."""
        self._arm()
        await self._ticked.wait()

    def _arm(self) -> None:
        if self._timer is None:
            self._timer = asyncio.get_running_loop().call_later(self._seconds, self._tick)

    def _tick(self) -> None:
        self._timer = None
        ticked, self._ticked = self._ticked, asyncio.Event()
        ticked.set()
        # Queued behind the sleepers, so that what they read on waking goes out on this tick.
        asyncio.get_running_loop().call_soon(self._run_callbacks)

    def _run_callbacks(self) -> None:
        callbacks, self._callbacks = self._callbacks, []
        load = min(1, len(callbacks) / _STREAMS_WHEN_BUSY)
        self._seconds = _QUIET_SECONDS + load * (_BUSY_SECONDS - _QUIET_SECONDS)
        for callback in callbacks:
            callback()
