"""Joins wrapped lines, and the words that were broken between them."""

import re
from collections.abc import Iterable, Sequence

_WORD = re.compile(r"\w+(?:-\w+)*")
_BROKEN = re.compile(r"\b(\w+)[-\u2010]\n(\w+)")
_LINE_END = re.compile(r"(?<=\S[-–/])\n|\xad\n?")
# Halves that keep their hyphen, as in "non-refundable" and "segunda-feira".
_FIRST_HALVES = {"e", "non", "self", "next", "same", "well", "third", "one", "two", "pré", "pós"}
_SECOND_HALVES = {"day", "free", "only", "up", "off", "feira", "se", "lhe"}


class Unwrapper:
    """The rest of the document shows whether a word has a hyphen of its own."""

    def __init__(self, lines: Iterable[str]) -> None:
        self._words = set(_WORD.findall(_BROKEN.sub(" ", "\n".join(lines)).lower()))

    def join(self, lines: Sequence[str]) -> str:
        text = _BROKEN.sub(self._mended, "\n".join(lines))
        return _LINE_END.sub("", text).replace("\n", " ")

    def _mended(self, broken: re.Match[str]) -> str:
        hyphen = "-" if self._has_own_hyphen(broken[1], broken[2]) else ""
        return f"{broken[1]}{hyphen}{broken[2]}"

    def _has_own_hyphen(self, first: str, second: str) -> bool:
        if not (first.isalpha() and second.isalpha() and second.islower()):
            return True
        first = first.lower()
        if first + second in self._words:
            return False
        return (
            f"{first}-{second}" in self._words
            or first in _FIRST_HALVES
            or second in _SECOND_HALVES
            or (len(first) > 2 and {first, second} <= self._words)
        )
