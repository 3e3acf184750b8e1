"""The wording of a message, as features beside its embedding."""

import re
from itertools import pairwise

_WORD = re.compile(r"[^\W_]+|[$€£]")


def wording_features(text: str) -> dict[str, float]:
    """Words and word pairs for the shape of a question, and letter runs to survive typos."""
    words = _WORD.findall(re.sub(r"\d+", "0", re.sub("['’]", "", text.casefold())))
    phrases = [*words, *(f"{a} {b}" for a, b in pairwise(["^", *words, "$"]))]
    letters = [
        f"~{padded[start : start + length]}"
        for padded in (f" {word} " for word in words)
        for length in (3, 4)
        for start in range(len(padded) - length + 1)
    ]
    return _unit_length(phrases) | _unit_length(letters)


def _unit_length(names: list[str]) -> dict[str, float]:
    distinct = dict.fromkeys(names)
    return dict.fromkeys(distinct, max(1, len(distinct)) ** -0.5)
