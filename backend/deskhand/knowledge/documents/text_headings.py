"""Marks up the headings of plain text: underlined, in capitals, or a few words by themselves."""

import re
from collections.abc import Iterator, Sequence

from deskhand.knowledge.headings import QUESTION_MARK

_UNDERLINE = re.compile(r"([=\-~_*])\1{2,}")
_FEW_WORDS = re.compile(r"(?:\d{1,2}\. )?[A-ZÀ-Þ][^\W\d]*(?:[ &'’,-]+[^\W\d]+){0,4}")
_LONGEST_HEADING = 70
_SHORTEST_PROSE = 40
_LEVELS = {"=": "#", "-": "##"}


def with_headings_marked(text: str) -> str:
    return "\n".join(_marked(["", *text.split("\n"), ""]))


def _marked(lines: Sequence[str]) -> Iterator[str]:
    bare = [line.strip() for line in lines]
    for before, line, after, original in zip(bare, bare[1:], bare[2:], lines[1:], strict=False):
        starts_afresh = not before or before[-1] in ".!?" or _UNDERLINE.fullmatch(before)
        if _UNDERLINE.fullmatch(line):
            yield ""
        elif starts_afresh and _could_head(line) and _UNDERLINE.fullmatch(after):
            yield f"{_LEVELS.get(after[0], '###')} {line}"
        elif not before and _could_head(line) and _stands_out(line, after):
            # In bold, it is an implied heading: one with nothing under it stays as text.
            yield f"\n**{line}**\n"
        else:
            yield f"\n{line}" if QUESTION_MARK.match(line) else original


def _could_head(line: str) -> bool:
    return 0 < len(line) <= _LONGEST_HEADING and line[0].isalnum() and line[-1] not in ".,;!"


def _stands_out(line: str, after: str) -> bool:
    is_apart = not after or (after[0].isupper() and len(after) > _SHORTEST_PROSE)
    return _is_in_capitals(line, after) or (is_apart and _FEW_WORDS.fullmatch(line) is not None)


def _is_in_capitals(line: str, after: str) -> bool:
    """Not a postcode or a discount code, nor the first line of a shouted paragraph."""
    words = line.lstrip("0123456789.) ")
    has_figures = any(character.isdigit() for character in words)
    return words.isupper() and not (has_figures or after.isupper() or after[:1].islower())
