"""How replies word their claims. A model answers in the shopper's language, which need not be the
shop's, so the gate reads every language."""

import re
import tomllib
from functools import cache
from importlib.resources import files

from deskhand.business.grammar import lenient_pattern

Cues = dict[str, re.Pattern[str]]

LANGUAGES: list[Cues] = [
    {name: lenient_pattern(cue) for name, cue in tomllib.loads(file.read_text("utf-8")).items()}
    for file in sorted(files(__name__).iterdir(), key=lambda file: file.name)
    if file.name.endswith(".toml")
]


@cache
def cue(name: str) -> re.Pattern[str]:
    """Matches in any language."""
    return re.compile("|".join(f"(?:{cues[name].pattern})" for cues in LANGUAGES), re.IGNORECASE)
