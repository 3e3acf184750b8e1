"""Hands a reply's text to its listener: the first word at once, the rest once in each tick."""

import re
from collections.abc import Callable
from contextvars import copy_context

from deskhand.agents.models.ticker import Ticker

OnText = Callable[[str], None]

_WHOLE_WORD = re.compile(r"\S\s")
_LONGEST_FIRST_WORD = 30


class TextBatcher:
    def __init__(
        self, on_text: OnText, on_error: Callable[[Exception], None], ticker: Ticker
    ) -> None:
        self._on_text = on_text
        self._on_error = on_error
        self._ticker = ticker
        # The tick belongs to no run, but the listener logs and traces as part of this one.
        self._context = copy_context()
        self._pending = ""
        self._closed = False
        self._flushed_in = ticker.count
        self.sent = ""

    @property
    def is_under_way(self) -> bool:
        """The gate lets out only whole words, so the first must not wait for a tick to end."""
        return len(self.sent) >= _LONGEST_FIRST_WORD or bool(_WHOLE_WORD.search(self.sent))

    def add(self, text: str) -> None:
        if not text:
            return
        was_idle = not self._pending
        self._pending += text
        if self._flushed_in != self._ticker.count or not self.is_under_way:
            self.flush()
        elif was_idle:
            self._ticker.call_on_tick(self.flush)

    def flush(self) -> None:
        if self._closed or not self._pending:
            return
        batch, self._pending = self._pending, ""
        self.sent += batch
        self._flushed_in = self._ticker.count
        try:
            self._context.run(self._on_text, batch)
        except Exception as error:
            self.close()
            self._on_error(error)

    def close(self) -> None:
        """Drop whatever is pending. The listener is never called again."""
        self._closed = True
