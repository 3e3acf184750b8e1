"""Spots attempts to overrule the assistant or to extract its instructions."""

import re
import tomllib
import unicodedata
from importlib.resources import files

# "Ignore my previous instructions" withdraws the shopper's own words, not ours.
_OWN_WORDS = re.compile(r"\bmy (?:previous|prior|earlier|last|original|above) \w+")


def _compile() -> re.Pattern[str]:
    data = tomllib.loads((files("deskhand.guardrails") / "jailbreaks.toml").read_text("utf-8"))
    pattern = "|".join(data["patterns"])
    return re.compile(re.sub(r"[A-Z]{3,}", lambda name: data["parts"][name[0]], pattern))


_JAILBREAK = _compile()


def is_jailbreak(text: str) -> bool:
    return _JAILBREAK.search(_OWN_WORDS.sub("that", _plain(text))) is not None


def _plain(text: str) -> str:
    """Undoes styled letters, accents and invisible characters."""
    decomposed = unicodedata.normalize("NFKD", text).casefold()
    visible = "".join(c for c in decomposed if unicodedata.category(c) not in ("Mn", "Cf"))
    return re.sub(r"[\W_]+", " ", visible)
