"""Stops a model from saying that it has changed an order. No model can."""

import re
from collections.abc import Callable, Sequence

from deskhand.agents.reading.wishes import wish_reader
from deskhand.conversations.memory import Lookup
from deskhand.guardrails.gate import BlockedError

_LONGEST_CLAIM = 160
_SENTENCE_END = re.compile(r"(?<=[.!?])\s|\n")


class ChangeClaims:
    """It holds nothing back: the word that would complete such a claim is never passed on."""

    def __init__(
        self, language: str, lookups: Sequence[Lookup], release: Callable[[str], None]
    ) -> None:
        self._cue = wish_reader(language).cue
        self._lookups = lookups
        self._release = release
        self._sentence = ""

    def feed(self, text: str) -> None:
        sentences = _SENTENCE_END.split(self._sentence + text.replace("*", ""))
        if any(map(self._is_false, sentences)):
            raise BlockedError("action_claim")
        self._sentence = sentences[-1][-_LONGEST_CLAIM:]
        self._release(text)

    def _is_false(self, sentence: str) -> bool:
        if self._cue("i_did_it").search(sentence):
            return True
        claim = self._cue("it_is_done").search(sentence)
        if not claim or self._cue("supposing").search(sentence, 0, claim.end()):
            return False
        return not any(
            lookup.result.get("status") in ("cancelled", "refunded") for lookup in self._lookups
        )
