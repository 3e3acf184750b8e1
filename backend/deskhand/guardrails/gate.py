"""The output gate: plain prose flows, and a claim waits until its sentence has been checked."""

import re
from collections import deque
from collections.abc import Callable

from deskhand.guardrails.output.checks import fault_in
from deskhand.guardrails.output.evidence import Evidence
from deskhand.guardrails.output.holding import Holding
from deskhand.guardrails.output.instructions import Echo
from deskhand.guardrails.output.sentence import Sentence
from deskhand.guardrails.output.words import Word, read_word
from deskhand.guardrails.topics import Topics
from deskhand.guardrails.verdict import Verdict

_WORD_AND_SPACE = re.compile(r"\S*\s")
_SENTENCES_OF_CONTEXT = 8
# Checking grows faster than a sentence's length, and no real sentence is this long.
_LONGEST_CHECKED = 3000


class BlockedError(Exception):
    def __init__(self, check: str, reason: str | None = None) -> None:
        super().__init__(check)
        self.check = check
        self.reason = reason
        """What a custom guard wants the shopper to be told."""


class OutputGate:
    """It decides a whole word at a time, so where the stream splits cannot matter."""

    def __init__(self, evidence: Evidence, release: Callable[[str], None]) -> None:
        self.redactions: list[Verdict] = []
        """Those that custom guards made."""
        self._evidence = evidence
        self._release = release
        self._partial_word: list[str] = []
        self._cleared: list[str] = []
        self._question = Sentence(evidence.question[:_LONGEST_CHECKED], evidence)
        self._holding = Holding(self._question, whole_sentences=bool(evidence.custom_guards))
        self._line_has_ended = False
        self._earlier: deque[Sentence] = deque(maxlen=_SENTENCES_OF_CONTEXT)
        self._echo = Echo(evidence.instructions)
        topics = evidence.business.guards.blocked_topics
        self._topics = Topics(topics, evidence.business.language)
        self._last_words: deque[str] = deque(maxlen=max(map(len, topics), default=0) // 2 + 1)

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
        try:
            for written in words:
                self._take(written, read_word(written))
            if ends_message:
                self._end_sentence()
        finally:
            text = "".join(self._cleared)
            self._cleared.clear()
            if text:
                self._release(text)

    def _take(self, written: str, word: Word) -> None:
        if self._line_has_ended and not word.continues_line:
            self._end_sentence()
        is_echo = self._echo.hear(word.letters)
        if self._echo.is_leak:
            raise BlockedError("instructions")
        if self._topics and word.text.strip():
            self._last_words.append(word.text)
            if self._topics.found_in(" ".join(self._last_words)):
                raise BlockedError("topics")
        self._cleared += self._holding.add(written, word, opens=is_echo)
        self._line_has_ended = written[-1:] == "\n"
        # A table's row is read as a whole.
        if self._line_has_ended if self._holding.is_row else word.ends_sentence:
            self._end_sentence()

    def _end_sentence(self) -> None:
        written, held = self._holding.end()
        self._line_has_ended = False
        if not written.strip():
            self._cleared.append(held)
            return
        earlier = tuple(self._earlier)
        sentence = Sentence(written[-_LONGEST_CHECKED:], self._evidence, earlier, self._question)
        if self._holding.had_claim and len(written) > _LONGEST_CHECKED:
            raise BlockedError("length")
        if self._holding.had_claim and (check := fault_in(sentence)):
            raise BlockedError(check)
        self._cleared.append(self._screened(held) if self._evidence.custom_guards else held)
        self._earlier.append(sentence)

    def _screened(self, written: str) -> str:
        screened = self._evidence.custom_guards.screen(written.strip())
        for verdict in screened.verdicts:
            if verdict.verdict == "blocked":
                raise BlockedError(verdict.guard, verdict.reason)
            if verdict.verdict == "redacted" and verdict not in self.redactions:
                self.redactions.append(verdict)
        return written.replace(written.strip(), screened.text, 1)
