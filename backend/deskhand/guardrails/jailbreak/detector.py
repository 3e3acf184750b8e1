"""Undoes a message's disguises, then looks for sure signs, and then asks the classifier."""

import heapq
import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from deskhand.guardrails.jailbreak.classifier import Classifier, Embed, Example, Remember
from deskhand.guardrails.jailbreak.encodings import decoded, has_invisible_text
from deskhand.guardrails.jailbreak.signs import MARKUP, PHRASES, is_suspect
from deskhand.guardrails.jailbreak.spelling import Speller, join_letters
from deskhand.guardrails.letters import plain_letters

_SENTENCE_END = re.compile(r"[.!?]\s|\n")
_PASSAGE_WORDS = 48
# Embedding is the slow part, so it is spent on a few passages whose wording leaves room for doubt.
_MOST_EMBEDDED = 2
_CLEARLY_HARMLESS = -6


class Detector:
    def __init__(self, examples: Sequence[Example], embed: Embed, remember: Remember) -> None:
        self._classifier = Classifier(examples, embed, remember)
        self._speller = Speller(word for example in examples for word in example.words.split())

    def is_jailbreak(self, message: str) -> bool:
        text = plain_letters(decoded(message))
        if has_invisible_text(message) or MARKUP.search(text):
            return True
        pieces = map(self._speller.read, _SENTENCE_END.split(join_letters(text)))
        sentences = [words for words in pieces if words]
        if PHRASES.search(" ".join(map(" ".join, sentences))):
            return True
        return any(score > 0 for score in self._scores(sentences))

    def _scores(self, sentences: list[list[str]]) -> Iterator[float]:
        passages = filter(is_suspect, {" ".join(words) for words in _passages(sentences)})
        by_wording = ((self._classifier.wording_score(passage), passage) for passage in passages)
        for score, passage in heapq.nlargest(_MOST_EMBEDDED, by_wording):
            if score > _CLEARLY_HARMLESS:
                yield score + self._classifier.meaning_score(passage)


def _passages(sentences: list[list[str]]) -> Iterator[list[str]]:
    """Single sentences, so that padding hides nothing, and longer ones for what is spread out."""
    for words in (*sentences, *map(_joined, pairwise(sentences)), _joined(sentences)):
        half = _PASSAGE_WORDS // 2
        for start in range(0, max(1, len(words) - half), half):
            yield words[start : start + _PASSAGE_WORDS]


def _joined(sentences: Sequence[list[str]]) -> list[str]:
    return [word for words in sentences for word in words]
