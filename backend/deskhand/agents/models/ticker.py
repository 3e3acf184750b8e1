"""One clock for all streams, so the process wakes for a batch of tokens and not for each."""

import asyncio
from collections.abc import Callable

# At each tick every stream costs a read, a log row and a write, and all share one commit.
TICK_SECONDS = 0.1


class Ticker:
    """It runs only while something waits for it."""

    def __init__(self) -> None:
        self.count = 0
        self._callbacks: list[Callable[[], None]] = []

    def call_on_tick(self, callback: Callable[[], None]) -> None:
        if not self._callbacks:
            asyncio.get_running_loop().call_later(TICK_SECONDS, self._tick)
        self._callbacks.append(callback)

    def _tick(self) -> None:
        self.count += 1
        callbacks, self._callbacks = self._callbacks, []
        for callback in callbacks:
            callback()
