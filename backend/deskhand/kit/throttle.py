"""A limit on how often something may happen, counted separately for each key."""

import math
import time

from limits import RateLimitItem
from limits.storage import MemoryStorage
from limits.strategies import MovingWindowRateLimiter

from deskhand.kit.errors import RateLimitedError


class Throttle:
    def __init__(self, rate: RateLimitItem) -> None:
        self._rate = rate
        self._limiter = MovingWindowRateLimiter(MemoryStorage())

    def is_spent(self, key: str) -> bool:
        return not self._limiter.test(self._rate, key)

    def count(self, key: str) -> bool:
        """Count one, unless the limit is reached."""
        return self._limiter.hit(self._rate, key)

    def forget(self, key: str) -> None:
        self._limiter.clear(self._rate, key)

    def admit(self, key: str, refusal: str) -> None:
        if not self.count(key):
            frees_at = self._limiter.get_window_stats(self._rate, key).reset_time
            raise RateLimitedError(refusal, retry_after=max(1, math.ceil(frees_at - time.time())))
