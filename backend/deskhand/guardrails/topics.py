"""The subjects that a business does not discuss, for messages and replies alike."""

import re
from collections.abc import Iterable

from deskhand.business.vocabulary import vocabulary_of
from deskhand.guardrails.letters import plain_letters

_WORD = re.compile(r"[^\W_]+")


class Topics:
    def __init__(self, topics: Iterable[str], language: str) -> None:
        self._grammar = vocabulary_of(language).grammar
        self._phrases = [self._comparable(topic) for topic in topics]

    def __bool__(self) -> bool:
        return bool(self._phrases)

    def found_in(self, text: str) -> bool:
        """As whole words, whatever their case, accents or number."""
        words = self._comparable(text) if self else ""
        return any(phrase in words for phrase in self._phrases)

    def _comparable(self, text: str) -> str:
        forms = map(self._grammar.form_of, _WORD.findall(plain_letters(text)))
        # By its stem alone, "polite" would be "politics".
        return " " + "".join(f"{form.stem}:{form.singular.rstrip('eisy')} " for form in forms)
