"""One clock for all streams, so the process wakes twenty times a second and not for each token."""

import asyncio
from collections.abc import Callable

TICK_SECONDS = 0.05


class Ticker:
    """It runs only while something waits for it."""

    def __init__(self) -> None:
        self._timer: asyncio.TimerHandle | None = None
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
            self._timer = asyncio.get_running_loop().call_later(TICK_SECONDS, self._tick)

    def _tick(self) -> None:
        self._timer = None
        ticked, self._ticked = self._ticked, asyncio.Event()
        ticked.set()
        # Queued behind the sleepers, so that what they read on waking goes out on this tick.
        asyncio.get_running_loop().call_soon(self._run_callbacks)

    def _run_callbacks(self) -> None:
        callbacks, self._callbacks = self._callbacks, []
        for callback in callbacks:
            callback()
