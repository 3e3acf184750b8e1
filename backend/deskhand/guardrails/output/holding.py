"""Decides which words of a sentence may go out before it has been checked."""

from functools import cached_property

from deskhand.guardrails.cues import cue
from deskhand.guardrails.output.checks import awaits_assent
from deskhand.guardrails.output.instructions import letter_words
from deskhand.guardrails.output.sentence import Sentence
from deskhand.guardrails.output.words import Word


class Holding:
    def __init__(self, question: Sentence, *, whole_sentences: bool) -> None:
        self.had_claim = False
        """Whether the sentence that ended last needs checking."""
        self.is_row = False
        self._evidence = question.evidence
        self._whole_sentences = whole_sentences
        self._may_assent = awaits_assent(question)
        self._is_asked_if = self._may_assent and cue("asks_if").search(question.prose) is not None
        self._words: list[str] = []
        self._released = 0
        self._has_claim = False
        self._previous: Word | None = None
        self._is_waiting = False

    def add(self, written: str, word: Word, *, opens: bool) -> list[str]:
        """Gives the words that are now free to go."""
        self._words.append(written)
        if word.text.strip():
            self.is_row |= self._previous is None and word.text.startswith("|")
            self._has_claim = self._has_claim or opens or self._opens(word)
            self._is_waiting = word.may_open or (self._is_waiting and self._is_joint(word))
            self._previous, self._may_assent = word, False
        if self._has_claim or self._whole_sentences or self._is_waiting:
            return []
        free = self._words[self._released :]
        self._released = len(self._words)
        return free

    def end(self) -> tuple[str, str]:
        """The whole sentence, and the part of it that has not gone out."""
        written, held = "".join(self._words), "".join(self._words[self._released :])
        self.had_claim = self._has_claim
        self._words, self._released, self._previous = [], 0, None
        self._has_claim = self._is_waiting = self.is_row = False
        return written, held

    def _opens(self, word: Word) -> bool:
        pair = f"{self._previous.text if self._previous else ''}{word.text}"
        if word.opens:
            return not cue("innocent").search(pair)
        if cue("opens_together").match(pair) or self._may_be_a_title(word):
            return True
        if self._may_assent and self._begins_assent(word):
            return True
        return self._is_waiting and word.goes_on

    def _may_be_a_title(self, word: Word) -> bool:
        """The "Winter" of "our Winter Camping Guide", unless a product's name has it."""
        if not (word.is_capitalised and self._previous and self._previous.is_determiner):
            return False
        return not self._name_words.issuperset(word.letters[:1])

    @cached_property
    def _name_words(self) -> set[str]:
        names = (listing.name for listing in self._evidence.listings.values())
        return set(letter_words(" ".join([self._evidence.business.name, *names])))

    def _begins_assent(self, word: Word) -> bool:
        """The "It" of "It sure is" counts only after a yes-or-no question."""
        may_begin = self._is_asked_if and cue("may_assent").search(word.text)
        return bool(may_begin or cue("assent").search(word.text))

    def _is_joint(self, word: Word) -> bool:
        """The "e" of "trinta e cinco"."""
        return word.joins_numbers and bool(self._previous and self._previous.may_open)
