"""Percentiles from counts that can be added up and taken away again."""

import math
from collections.abc import Mapping

_BINS_PER_DOUBLING = 8
"""The middle of a bin is then within 5% of every value in it."""


def bin_of(milliseconds: float) -> int:
    return round(_BINS_PER_DOUBLING * math.log2(max(milliseconds, 1)))


def percentiles(bins: Mapping[int, int], *percents: int) -> list[int] | None:
    """By nearest rank, for rising `percents`. None if nothing was counted."""
    total, seen = sum(bins.values()), 0
    found: list[int] = []
    for number in sorted(bins):
        seen += bins[number]
        while 100 * seen >= percents[len(found)] * total:
            found.append(round(2 ** (number / _BINS_PER_DOUBLING)))
            if len(found) == len(percents):
                return found
    return None
