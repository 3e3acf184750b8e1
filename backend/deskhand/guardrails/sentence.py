"""A sentence of a reply, as a shopper would read it, and the products that it is about."""

import html
import re
import unicodedata
from collections.abc import Sequence
from functools import cached_property

from deskhand.guardrails.cues import cue
from deskhand.guardrails.evidence import Evidence, Subject

_UNSEEN = re.compile(r"[*`~\\\u00ad\u200b-\u200f\u2060\ufeff]|(?<![^\W_])_+|_+(?![^\W_])")
# A pronoun, a list item, a table row or a label such as "Price:".
_LEANS_BACK = re.compile(rf"{cue('leans_back').pattern}|^\s*[-+|•]|^\s*\w+:", re.IGNORECASE)


class Sentence:
    def __init__(self, written: str, evidence: Evidence, earlier: Sequence["Sentence"]) -> None:
        self._written = written
        self._evidence = evidence
        self._earlier = earlier

    @cached_property
    def text(self) -> str:
        return _UNSEEN.sub("", unicodedata.normalize("NFKC", html.unescape(self._written)))

    @cached_property
    def subjects(self) -> list[Subject]:
        return self._evidence.subjects_in(self.text)

    @cached_property
    def prose(self) -> str:
        """The text with names struck out: a "$10 Voucher" makes no claim by being named."""
        text = self.text
        for subject in self.subjects:
            text = text[: subject.start] + "X" * (subject.end - subject.start) + text[subject.end :]
        return text

    @property
    def carried(self) -> list[Subject]:
        """The products named last, if this sentence goes on about them."""
        lead = self.text[: self.subjects[0].start] if self.subjects else self.text
        if not _LEANS_BACK.search(lead) or (self.subjects and not re.search(r"\w\w", lead)):
            return []
        return next((s.subjects for s in reversed(self._earlier) if s.subjects), [])
