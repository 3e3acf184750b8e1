"""One attempt at a reply: where a model's reader puts what arrives."""

from collections.abc import Awaitable, Callable

from pydantic_ai.messages import ModelResponse

from deskhand.agents.models.acceptance import require_proper_ending
from deskhand.agents.models.batching import OnText, TextBatcher
from deskhand.agents.models.failure import as_failure
from deskhand.agents.models.ticker import Ticker
from deskhand.agents.models.visible_text import VisibleText
from deskhand.agents.models.watchdog import ReplyLimits, Watchdog

Reader = Callable[["Reply"], Awaitable[ModelResponse]]


class Reply:
    def __init__(self, on_text: OnText, limits: ReplyLimits, ticker: Ticker) -> None:
        self._ticker = ticker
        self._visible = VisibleText()
        self._watchdog = Watchdog(limits)
        self._batcher = TextBatcher(on_text, self._watchdog.interrupt, ticker)

    @property
    def text(self) -> str:
        """All that has gone to the listener."""
        return self._batcher.sent

    @property
    def is_under_way(self) -> bool:
        return self._batcher.is_under_way

    def add_text(self, raw: str) -> None:
        self._watchdog.note_progress(len(raw))
        self._batcher.add(self._visible.feed(raw))

    def note_hidden(self, characters: int) -> None:
        """Reasoning and tool calls are not shown, but they count as progress and as size."""
        self._watchdog.note_progress(characters)

    def call_on_tick(self, callback: Callable[[], None]) -> None:
        self._ticker.call_on_tick(callback)

    async def receive(self, read: Reader) -> ModelResponse:
        """Raises what the listener raised, or else nothing but ModelFailure."""
        async with self._watchdog.watching():
            try:
                response = await read(self)
                require_proper_ending(response)
                self._batcher.add(self._visible.finish())
                self._batcher.flush()
            except Exception as error:
                raise as_failure(error) from None
            finally:
                self._batcher.close()
        return response
