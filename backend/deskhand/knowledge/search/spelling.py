"""Mends typos towards the words that this shop uses."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from copy import copy
from itertools import chain, pairwise

from rapidfuzz import process
from rapidfuzz.distance import OSA

from deskhand.knowledge.search.dictionary import Dictionary
from deskhand.knowledge.search.keywords import without_accents

# Whole words only: letters inside a code or a [PLACEHOLDER_1] are not spelling.
_WORD = re.compile(r"(?<![\w\['’#/])[^\W\d_]{3,30}(?![\w'’\]]|-\d)")
_FREE_OF = re.compile(r"\b[^\W\d_]+-free\b")
_NAME_WEIGHT = 1000
_LONG_ENOUGH_FOR_A_WRONG_INITIAL, _LONG_ENOUGH_TO_RESPELL = 6, 8


class Speller:
    def __init__(self, names: Iterable[str], prose: Sequence[str], dictionary: Dictionary) -> None:
        """Of equally near words the most used wins, and one in `names` before any in `prose`."""
        self._dictionary = dictionary
        in_names = _counted(names)
        self._names = frozenset(in_names)
        self._free_of = _free_of_in(prose)
        self._counts = _counted(prose)
        self._counts.update({word: count * _NAME_WEIGHT for word, count in in_names.items()})
        rarest_first = reversed(self._counts.most_common())
        self._as_written: dict[str, str] = {without_accents(word): word for word, _ in rarest_first}
        self._by_initial: dict[str, list[str]] = defaultdict(list)
        for word in self._as_written:
            self._by_initial[word[:1]].append(word)

    def also_knowing(self, texts: Iterable[str]) -> "Speller":
        """One that leaves these texts' words alone too, but mends nothing towards them."""
        wider = copy(self)
        wider._counts = self._counts.copy()
        wider._counts.update(_counted(texts))
        return wider

    def also_using(self, prose: Sequence[str]) -> "Speller":
        """One with more prose, made without going through this one's words again."""
        wider = self.also_knowing(prose)
        wider._free_of = self._free_of | _free_of_in(prose)
        wider._as_written = self._as_written.copy()
        wider._by_initial = {initial: words.copy() for initial, words in self._by_initial.items()}
        for word in _counted(prose):
            bare = without_accents(word)
            if bare not in wider._as_written:
                wider._by_initial.setdefault(bare[:1], []).append(bare)
            if wider._counts[word] > wider._counts[wider._as_written.get(bare, "")]:
                wider._as_written[bare] = word
        return wider

    def mend(self, text: str) -> str:
        return self._join(_WORD.sub(lambda match: self._mend_word(match[0]), text))

    def _mend_word(self, typed: str) -> str:
        word = typed.lower()
        if self._is_from_a_named_place(word):
            return typed[:-1]
        is_acronym = typed.isupper() and len(typed) < 5
        if is_acronym or self._is_known(word) or self._dictionary.is_everyday(word):
            return typed
        # A real word stays: someone asking for canoes does not want canes.
        mended = self._respelt(word) if self._dictionary.has(word) else self._guess(word)
        if mended is None:
            return typed
        return mended.capitalize() if typed[0].isupper() else mended

    def _is_from_a_named_place(self, word: str) -> bool:
        """Ethiopian coffee is from Ethiopia."""
        is_adjective = word.endswith("an") and len(word) > 5 and word not in self._names
        return is_adjective and word[:-1] in self._names

    def _respelt(self, word: str) -> str | None:
        """Long words one letter apart are one word: "moisturizer" and "moisturiser"."""
        near = self._nearest(word, edits=1) if len(word) >= _LONG_ENOUGH_TO_RESPELL else None
        return near if near and {near, f"{near}s", near.removesuffix("s")} & self._names else None

    def _guess(self, typed: str) -> str | None:
        word = without_accents(typed)
        if word in self._as_written:
            return self._as_written[word]
        nearest = self._nearest(word, edits=1 if len(word) < 9 else 2)
        guess = nearest or self._split(word) or self._with_other_initial(word)
        # An odd plural of a real word ("googles") is a typo only if it is nearly one of our names.
        return None if guess not in self._names and self._dictionary.nearly_has(word) else guess

    def _is_known(self, word: str) -> bool:
        other = word.removesuffix("s") if word.endswith("s") else f"{word}s"
        return any(form in self._counts for form in (word, other, word.removesuffix("es")))

    def _nearest(self, word: str, edits: int) -> str | None:
        # Compared without a plural's ending too, since the shop may only use the other form.
        for stem, ending in dict.fromkeys([(word, ""), (word.removesuffix("s"), "s")]):
            near = process.extract(
                stem, self._by_initial.get(word[:1], []), scorer=OSA.distance, score_cutoff=edits
            )
            # Three letters are one change away from too much, so none of them may be lost.
            near = [n for n in near if len(stem) > 3 or set(stem) <= set(n[0])]
            if near:
                fewest = min(distance for _, distance, _ in near)
                best = self._most_used(n[0] for n in near if n[1] == fewest)
                return best if best.endswith("s") else best + ending
        return None

    def _with_other_initial(self, word: str) -> str | None:
        """The first letter is seldom the wrong one, so this is the last resort."""
        if len(word) < _LONG_ENOUGH_FOR_A_WRONG_INITIAL:
            return None
        swapped = word[1] + word[0] + word[2:]
        others = (initial + rest for initial in self._by_initial for rest in (word, word[1:]))
        near = [w for w in (swapped, word[1:], *others) if self._as_written.get(w) in self._names]
        return self._most_used(near) if near else None

    def _most_used(self, words: Iterable[str]) -> str:
        return max((self._as_written[word] for word in words), key=lambda w: self._counts[w])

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


def _free_of_in(texts: Iterable[str]) -> frozenset[str]:
    likely = (lower for text in texts if "-free" in (lower := text.lower()))
    return frozenset(word for text in likely for word in _FREE_OF.findall(text))


def _counted(texts: Iterable[str]) -> Counter[str]:
    """Splitting is several times quicker than the pattern, which then sees each piece once."""
    counts: Counter[str] = Counter()
    for piece, times in Counter(chain.from_iterable(t.lower().split() for t in texts)).items():
        for word in _WORD.findall(piece):
            counts[word] += times
    return counts
