"""Joins words into lines, and cuts those where one cell of a table ends and the next begins."""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from deskhand.knowledge.documents.pdf.lines import LIST_MARKER, Line

# Gaps that part two cells, in ems. A smaller one will do where the writer typed no space.
_WIDE_GAP, _UNTYPED_GAP, _ALIGNED_GAP = 1.2, 0.3, 0.45
_WIDEST_SPACE = 4
_NEIGHBOURING_ROWS = 100
_NUMBERING = re.compile(rf"{LIST_MARKER.pattern}|(?:\d+\.)+\d?")


@dataclass(frozen=True, slots=True)
class Word:
    place: Line
    follows_a_space: bool


def lines_of(words: Sequence[Word]) -> list[Line]:
    rows = _runs(words, _leaves_the_line)
    # TeX types no spaces at all.
    types_spaces = 2 * sum(word.follows_a_space for word in words) > len(words)
    cells = [_at_wide_gaps(row, types_spaces=types_spaces) for row in rows]
    starts = defaultdict(list)
    for first, *_ in (cell for row in cells for cell in row[1:]):
        starts[round(first.place.left)].append(first.place.y)

    def is_under_a_cell(last: Word, word: Word) -> bool:
        heights = starts.get(round(word.place.left), ())
        is_aligned = any(abs(y - word.place.y) < _NEIGHBOURING_ROWS for y in heights)
        is_untyped = types_spaces and not word.follows_a_space
        return is_aligned and (is_untyped or _gap(last, word) > _ALIGNED_GAP)

    return [_joined(run) for row in cells for cell in row for run in _runs(cell, is_under_a_cell)]


def _runs(words: Sequence[Word], breaks: Callable[[Word, Word], bool]) -> list[list[Word]]:
    runs = [[word] for word in words[:1]]
    for last, word in pairwise(words):
        if breaks(last, word):
            runs.append([])
        runs[-1].append(word)
    return runs


def _gap(last: Word, word: Word) -> float:
    return (word.place.left - last.place.right) / word.place.size


def _leaves_the_line(last: Word, word: Word) -> bool:
    return not word.place.is_level_with(last.place) or _gap(last, word) < -1


def _at_wide_gaps(row: list[Word], *, types_spaces: bool) -> list[list[Word]]:
    def is_wide(last: Word, word: Word) -> bool:
        if last is row[0] and _NUMBERING.fullmatch(last.place.text):
            return _gap(last, word) > _WIDEST_SPACE
        is_untyped = types_spaces and not word.follows_a_space
        return _gap(last, word) > (_UNTYPED_GAP if is_untyped else _WIDE_GAP)

    return [row] if _is_justified(row) else _runs(row, is_wide)


def _is_justified(row: Sequence[Word]) -> bool:
    gaps = [_gap(last, word) for last, word in pairwise(row)]
    return len(gaps) > 1 and max(gaps) < min(_WIDEST_SPACE, min(gaps) + 0.05)


def _joined(run: Sequence[Word]) -> Line:
    places = [word.place for word in run]
    worded = [place for place in places if any(map(str.isalpha, place.text))] or places
    return replace(
        max(worded, key=lambda place: len(place.text)),
        text=" ".join(place.text for place in places),
        left=places[0].left,
        right=places[-1].right,
        is_bold=all(place.is_bold for place in worded),
    )
