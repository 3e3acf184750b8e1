"""A limit on how many may hold something at once, in this process."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from deskhand.kit.errors import RateLimitedError

# By then a keep-alive has found out the connections that have died.
_SECONDS_TO_WAIT = 25


class Seats:
    def __init__(self, most: int, refusal: str) -> None:
        self._most = most
        self._refusal = refusal
        self._taken: Counter[str] = Counter()

    @contextmanager
    def holding(self, key: str = "") -> Iterator[None]:
        if self._taken[key] >= self._most:
            raise RateLimitedError(self._refusal, _SECONDS_TO_WAIT, "too_many_streams")
        self._taken[key] += 1
        try:
            yield
        finally:
            self._taken[key] -= 1
            if not self._taken[key]:
                del self._taken[key]
