"""Mends typos towards the words that this shop uses."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import pairwise

from rapidfuzz import process
from rapidfuzz.distance import OSA

from deskhand.knowledge.embedder import Embedder

# Whole words only: letters inside a code or a [PLACEHOLDER_1] are not spelling.
_WORD = re.compile(r"(?<![\w\['’#/])[^\W\d_]{3,30}(?![\w'’\]]|-\d)")
_NAME_WEIGHT = 1000


class Speller:
    def __init__(self, names: Iterable[str], prose: Iterable[str], dictionary: Embedder) -> None:
        """Words in `names` win a tie against words in `prose`."""
        self._dictionary = dictionary
        self._names = frozenset(word for text in names for word in _WORD.findall(text.lower()))
        written = "\n".join(prose).lower()
        self._free_of = frozenset(re.findall(r"\b[^\W\d_]+-free\b", written))
        self._counts = Counter(_WORD.findall(written))
        self._counts.update(dict.fromkeys(self._names, _NAME_WEIGHT))
        self._by_initial: dict[str, list[str]] = defaultdict(list)
        for word in self._counts:
            self._by_initial[word[0]].append(word)

    def mend(self, text: str) -> str:
        return self._join(_WORD.sub(lambda match: self._mend_word(match[0]), text))

    def _mend_word(self, typed: str) -> str:
        word = typed.lower()
        if (
            word.endswith("an")
            and len(word) > 5
            and word[:-1] in self._names
            and word not in self._names
        ):
            return typed[:-1]  # Ethiopian coffee is from Ethiopia.
        is_acronym = typed.isupper() and len(typed) < 5
        # A real word stays: someone asking for boats does not want boots.
        if is_acronym or self._is_known(word) or word in self._dictionary.words:
            return typed
        mended = self._nearest(word) or self._split(word)
        # An odd plural of a real word ("googles") is a typo only if it is nearly one of our names.
        if mended is None or (mended not in self._names and self._dictionary.knows(word)):
            return typed
        return mended.capitalize() if typed[0].isupper() else mended

    def _is_known(self, word: str) -> bool:
        other = word.removesuffix("s") if word.endswith("s") else f"{word}s"
        return word in self._counts or other in self._counts

    def _nearest(self, word: str) -> str | None:
        edits = 1 if len(word) < 9 else 2
        # Compared without a plural's ending too, since the shop may only use the other form.
        for stem, ending in dict.fromkeys([(word, ""), (word.removesuffix("s"), "s")]):
            near = process.extract(
                stem, self._by_initial.get(word[0], []), scorer=OSA.distance, score_cutoff=edits
            )
            # Three letters are one change away from too much, so none of them may be lost.
            near = [n for n in near if len(stem) > 3 or set(stem) <= set(n[0])]
            if near:
                return min(near, key=lambda n: (n[1], -self._counts[n[0]]))[0] + ending
        return None

    def _split(self, word: str) -> str | None:
        """Reads "sleepingbag" as two words where the shop's names have both."""
        halves = ((word[:cut], word[cut:]) for cut in range(3, len(word) - 2))
        return next((f"{a} {b}" for a, b in halves if {a, b} <= self._names), None)

    def _join(self, text: str) -> str:
        """Writes "head lamp" and "oil free" as one word, where the shop does."""
        for left, right in reversed(list(pairwise(_WORD.finditer(text)))):
            a, b = left[0].lower(), right[0].lower()
            if right.start() - left.end() != 1:
                continue
            if f"{a}-{b}" in self._free_of:
                text = f"{text[: left.end()]}-{text[right.start() :]}"
            elif {a + b, a + b.removesuffix("s")} & self._names and not {a, b} <= self._names:
                text = text[: left.end()] + text[right.start() :]
        return text
