"""Queries with graded answers, and the score of a ranking."""

import json
import math
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

_DEPTH = 10


class Judged(NamedTuple):
    query: str
    gains: dict[str, float]

    def ndcg(self, ids: Sequence[str]) -> float:
        """An unjudged result counts as 0."""
        ideal = _discounted(sorted(self.gains.values(), reverse=True))
        return _discounted(self.gains.get(key, 0) for key in ids) / ideal if ideal else 0


def read_judgements(path: Path) -> list[Judged]:
    return [Judged(**json.loads(line)) for line in path.read_text("utf-8").splitlines()]


def _discounted(gains: Iterable[float]) -> float:
    return sum(gain / math.log2(rank + 2) for rank, gain in zip(range(_DEPTH), gains, strict=False))
