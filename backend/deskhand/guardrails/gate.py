"""The output gate: plain prose flows, and a claim waits until its sentence has been checked."""

import re
from collections import deque
from collections.abc import Callable

from deskhand.guardrails.claims import CLAIM_START, fault_in
from deskhand.guardrails.evidence import Evidence
from deskhand.guardrails.sentence import Sentence

_WORD_AND_SPACE = re.compile(r"\S*\s")
_LAST_WORD_OF_SENTENCE = re.compile(r"""(?:(?<!e\.g)(?<!i\.e)(?<!vs)[.!?]["'”’)*_]*\s|\n)\Z""")
_SENTENCES_OF_CONTEXT = 8
# Checking grows faster than a sentence's length, and no real sentence is this long.
_LONGEST_CHECKED = 3000


class BlockedError(Exception):
    def __init__(self, check: str) -> None:
        super().__init__(check)
        self.check = check


class OutputGate:
    """It decides a whole word at a time, so where the stream splits cannot matter."""

    def __init__(self, evidence: Evidence, release: Callable[[str], None]) -> None:
        self._evidence = evidence
        self._release = release
        self._partial_word: list[str] = []
        self._sentence: list[str] = []
        self._held_from: int | None = None
        self._earlier: deque[Sentence] = deque(maxlen=_SENTENCES_OF_CONTEXT)

    def feed(self, text: str) -> None:
        """Raises BlockedError, after which nothing more may be fed."""
        partial = "" if text[-1:].isspace() else "".join(text.rsplit(maxsplit=1)[-1:])
        whole_words = text[: len(text) - len(partial)]
        if whole_words:
            words = _WORD_AND_SPACE.findall("".join([*self._partial_word, whole_words]))
            self._partial_word.clear()
            self._pass_on(words)
        self._partial_word.append(partial)

    def flush(self) -> None:
        """The message has ended, and its last sentence with it."""
        last_word = "".join(self._partial_word)
        self._partial_word.clear()
        self._pass_on([last_word], ends_message=True)

    def _pass_on(self, words: list[str], *, ends_message: bool = False) -> None:
        cleared: list[str] = []
        try:
            for word in words:
                if self._held_from is None and CLAIM_START.search(word):
                    self._held_from = len(self._sentence)
                self._sentence.append(word)
                if self._held_from is None:
                    cleared.append(word)
                if ends_message or _LAST_WORD_OF_SENTENCE.search(word[-8:]):
                    cleared += self._end_sentence()
        finally:
            if text := "".join(cleared):
                self._release(text)

    def _end_sentence(self) -> list[str]:
        written = "".join(self._sentence)
        sentence = Sentence(written, self._evidence, tuple(self._earlier))
        held = [] if self._held_from is None else self._sentence[self._held_from :]
        if held and len(written) > _LONGEST_CHECKED:
            raise BlockedError("length")
        if held and (check := fault_in(sentence, self._evidence)):
            raise BlockedError(check)
        if written.strip():
            self._earlier.append(sentence)
        self._sentence, self._held_from = [], None
        return held
