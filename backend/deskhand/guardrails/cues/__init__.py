"""How replies word their claims. A model answers in the shopper's language, which need not be the
shop's, so the gate reads every language."""

import re
import tomllib
from functools import cache
from importlib.resources import files

from deskhand.business.grammar import accents_optional, fold

_FILES = [
    tomllib.loads(file.read_text("utf-8"))
    for file in sorted(files(__name__).iterdir(), key=lambda file: file.name)
    if file.name.endswith(".toml")
]

NUMBERS: dict[str, int] = {fold(word): n for f in _FILES for word, n in f["numbers"].items()}


class Cues(dict[str, re.Pattern[str]]):
    """One language's. Each is compiled on its first use, since most are only used joined."""

    def __init__(self, cues: dict[str, str], parts: dict[str, str]) -> None:
        self._cues = cues
        self._parts = parts

    def written(self, name: str) -> str:
        whole = re.sub(
            r"\{([a-z_]+)\}", lambda part: f"(?:{self._parts[part[1]]})", self._cues[name]
        )
        return accents_optional(whole)

    def __missing__(self, name: str) -> re.Pattern[str]:
        return self.setdefault(name, re.compile(self.written(name), re.IGNORECASE))


LANGUAGES = [Cues(file["cues"], file["parts"]) for file in _FILES]


@cache
def cue(name: str) -> re.Pattern[str]:
    """Matches in any language."""
    return re.compile("|".join(f"(?:{cues.written(name)})" for cues in LANGUAGES), re.IGNORECASE)
