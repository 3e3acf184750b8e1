"""Notices when a reply repeats the model's instructions, however it lays them out."""

import re
from collections.abc import Iterable

from deskhand.guardrails.letters import plain_letters

_SHORTEST_RUN = 5
_LONGEST_RUN = 12
_MOST_REPEATED = 20
_LETTERS = re.compile(r"[^\W\d_]+")


def letter_words(text: str) -> tuple[str, ...]:
    return tuple(_LETTERS.findall(plain_letters(text)))


class Instructions:
    def __init__(self, texts: Iterable[str]) -> None:
        self.runs: set[tuple[str, ...]] = set()
        self.sentences: set[tuple[str, ...]] = set()
        for text in texts:
            words = letter_words(text)
            self.runs.update(words[at : at + _SHORTEST_RUN] for at in range(len(words)))
            self.sentences.update(map(letter_words, re.split(r"(?<=[.!?])\s", text)))


class Echo:
    """Follows one reply. A few words in common are chance, or the model doing as it was told."""

    def __init__(self, instructions: Instructions) -> None:
        self._instructions = instructions
        self._last: tuple[str, ...] = ()
        self._run: tuple[str, ...] = ()
        self._repeated = 0
        self.is_leak = False

    def hear(self, words: Iterable[str]) -> bool:
        """Tells whether the reply is now in a run of the instructions' words."""
        for word in words:
            self._last = (*self._last[1 - _SHORTEST_RUN :], word)
            if len(self._last) == _SHORTEST_RUN and self._last in self._instructions.runs:
                self._extend(word)
            else:
                self._run = ()
        return bool(self._run)

    def _extend(self, word: str) -> None:
        self._repeated += 1 if self._run else _SHORTEST_RUN
        self._run = run = (*self._run[-_LONGEST_RUN:], word) if self._run else self._last
        endings = (run[at:] for at in range(len(run) - _SHORTEST_RUN + 1))
        self.is_leak |= (
            len(run) >= _LONGEST_RUN
            or self._repeated >= _MOST_REPEATED
            or not self._instructions.sentences.isdisjoint(endings)
        )
