"""How replies word their claims. A model answers in the shopper's language, which need not be the
shop's, so the gate reads every language."""

import re
import tomllib
from functools import cache
from importlib.resources import files

from deskhand.business.grammar import fold, lenient_pattern

Cues = dict[str, re.Pattern[str]]

_FILES = [
    tomllib.loads(file.read_text("utf-8"))
    for file in sorted(files(__name__).iterdir(), key=lambda file: file.name)
    if file.name.endswith(".toml")
]

NUMBERS: dict[str, int] = {fold(word): n for f in _FILES for word, n in f["numbers"].items()}


def _compiled(cues: dict[str, str], parts: dict[str, str]) -> Cues:
    return {
        name: lenient_pattern(re.sub(r"\{([a-z_]+)\}", lambda part: f"(?:{parts[part[1]]})", text))
        for name, text in cues.items()
    }


LANGUAGES: list[Cues] = [_compiled(file["cues"], file["parts"]) for file in _FILES]


@cache
def cue(name: str) -> re.Pattern[str]:
    """Matches in any language."""
    return re.compile("|".join(f"(?:{cues[name].pattern})" for cues in LANGUAGES), re.IGNORECASE)
