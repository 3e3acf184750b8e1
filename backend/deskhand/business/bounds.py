"""Reads a limit on a figure, such as "at least 16 GB" or "até 2 kg"."""

import operator
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from deskhand.business.vocabulary import Measure, Vocabulary, Word

# "No more than" ends like "more than", so the bounds that include their limit come first.
_COMPARISONS = {
    "at_least": operator.ge,
    "at_most": operator.le,
    "more_than": operator.gt,
    "less_than": operator.lt,
}
_TRAILING = {"or_more": operator.ge, "or_less": operator.le}
_LONGEST_LEAD = 24


@dataclass(frozen=True)
class Bound:
    start: int
    end: int
    limit: Measure
    compare: Callable[[float, float], bool]

    def covers(self, word: Word) -> bool:
        return self.start <= word.start < self.end

    def admits(self, figures: Sequence[Measure]) -> bool:
        """Judges the figure nearest in scale: of 8 GB and 512 GB, "16 GB" is about the first."""
        limit = self.limit.size
        sizes = [size for base, size in figures if base == self.limit.base and size]
        if not sizes:
            return False
        return self.compare(min(sizes, key=lambda s: max(s, limit) / (min(s, limit) or 1)), limit)


def bounds_in(text: str, words: Sequence[Word], vocabulary: Vocabulary) -> Iterator[Bound]:
    for number, unit in pairwise(words):
        if not (limit := vocabulary.measure(number, unit)):
            continue
        before = max(0, number.start - _LONGEST_LEAD), number.start
        leading = (
            Bound(lead.start(), unit.end, limit, compare)
            for cue, compare in _COMPARISONS.items()
            if (lead := vocabulary.cue(cue).search(text, *before))
        )
        trailing = (
            Bound(number.start, tail.end(), limit, compare)
            for cue, compare in _TRAILING.items()
            if (tail := vocabulary.cue(cue).match(text, unit.end))
        )
        if bound := next(leading, None) or next(trailing, None):
            yield bound
