"""A thread that works beside the server, and does not keep it from stopping."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import Event, Thread

_SECONDS_TO_FINISH = 3


class Background:
    def __init__(self, name: str) -> None:
        self._name = name
        self._woken = Event()
        self.is_stopping = False

    @contextmanager
    def running(self, work: Callable[[], None]) -> Iterator[None]:
        thread = Thread(target=work, name=self._name, daemon=True)
        thread.start()
        try:
            yield
        finally:
            self.is_stopping = True
            self.wake()
            thread.join(_SECONDS_TO_FINISH)

    def pause(self, seconds: float) -> bool:
        """Waits, unless woken. Tells whether the work should go on."""
        self._woken.wait(seconds)
        self._woken.clear()
        return not self.is_stopping

    def wake(self) -> None:
        self._woken.set()
