"""How often something may happen, and counts of it that one process keeps to itself.

The `limits` package would do, but it keeps every key for ever and goes through all at each count.
"""

import math
import threading
import time
from collections import OrderedDict, defaultdict, deque
from typing import NamedTuple


class Rate(NamedTuple):
    most: int
    seconds: int


def per_minute(most: int) -> Rate:
    return Rate(most, 60)


def per_hour(most: int) -> Rate:
    return Rate(most, 3600)


class CountsInMemory:
    def __init__(self) -> None:
        self._lock = threading.RLock()
        # When each hit lapses. Keys are in the order of their last hits, so stale ones are first.
        self._hits: defaultdict[Rate, OrderedDict[str, deque[float]]] = defaultdict(OrderedDict)

    def __len__(self) -> int:
        return sum(map(len, self._hits.values()))

    def wait(self, rate: Rate, key: str) -> int:
        with self._lock:
            hits = self._hits[rate].get(key, deque())
            if len(hits) < rate.most:
                return 0
            return max(0, math.ceil(hits[0] - time.time()))

    def take(self, rate: Rate, key: str) -> int:
        with self._lock:
            if wait := self.wait(rate, key):
                return wait
            keys, now = self._hits[rate], time.time()
            hits = keys[key] = keys.pop(key, deque())
            hits.append(now + rate.seconds)
            while hits[0] <= now or len(hits) > rate.most:
                hits.popleft()
            while next(iter(keys.values()))[-1] <= now:
                keys.popitem(last=False)
            return 0

    def forget(self, rate: Rate, key: str) -> None:
        with self._lock:
            self._hits[rate].pop(key, None)
