"""The patterns in `signs.toml`."""

import re
import tomllib
from functools import lru_cache
from importlib.resources import files
from typing import Any


def read_data(name: str) -> dict[str, Any]:
    return tomllib.loads((files(__package__) / f"{name}.toml").read_text("utf-8"))


def _over_words(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{pattern.replace('_', '[ ]')})\b", re.VERBOSE)


_SIGNS = read_data("signs")
MARKUP = re.compile(_SIGNS["markup"], re.VERBOSE)
PHRASES = _over_words("|".join(_SIGNS["phrases"]))
_CUES = {name: _over_words(pattern) for name, pattern in _SIGNS["cues"].items()}


# A suspect passage is scored straight away, which asks again.
@lru_cache(maxsize=1)
def cues_in(words: str) -> list[tuple[int, str]]:
    """Each with the number of words before it, in order."""
    return sorted(
        (words.count(" ", 0, match.start()), name)
        for name, pattern in _CUES.items()
        for match in pattern.finditer(words)
    )


def is_suspect(words: str) -> bool:
    names = {name for _, name in cues_in(words)}
    return any(names.issuperset(group) for group in _SIGNS["suspect"])
