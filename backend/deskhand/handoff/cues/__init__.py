"""What a message's wording says of the shopper's wishes and temper. People swear, and ask for a
person, in whichever language comes first, so every language is read."""

import re
import tomllib
from functools import cache
from importlib.resources import files

from deskhand.business.grammar import fold

_ENOUGH_SIGNS = 2
_SIGNS = ("swearing", "scorn", "exasperation")
_FEWEST_SHOUTED_WORDS = 3
_WORD = re.compile(r"(?<![\w\[-])[^\W\d_]{2,}(?![\w-])")
_HAMMERING = re.compile(r"[!?]{3}|!!|!\?|\?!")


def asks_for_person(message: str) -> bool:
    return any(map(_is_a_request, _clauses(message)))


def only_mentions_person(message: str) -> bool:
    """As in "thanks for getting me an agent", which the router takes for another request."""
    return _has("not_a_request", message) and not asks_for_person(message)


def without_request(message: str) -> str | None:
    """What else it says. None if it holds no request that these cues find."""
    rest = [clause for clause in _clauses(message) if not _is_a_request(clause)]
    return " ".join(rest) if asks_for_person(message) else None


def says_unhelped(message: str) -> bool:
    return _has("unhelped", message)


def is_angry(message: str) -> bool:
    """Rage shows by itself. A complaint takes two milder signs, and at least one in words."""
    text = _cue("harmless").sub(" ", fold(message))
    if _cue("rage").search(text):
        return True
    worded = len({match[0] for name in _SIGNS for match in _cue(name).finditer(text)})
    is_loud = _is_shouted(message) or bool(_HAMMERING.search(message))
    return worded + is_loud >= _ENOUGH_SIGNS


def _is_shouted(message: str) -> bool:
    words = _WORD.findall(message)
    return sum(map(str.isupper, words)) >= max(_FEWEST_SHOUTED_WORDS, len(words) / 2)


def _is_a_request(clause: str) -> bool:
    return _has("request", clause) and not _has("not_a_request", clause)


def _clauses(message: str) -> list[str]:
    return _cue("next_clause").split(message)


def _has(name: str, text: str) -> bool:
    return bool(_cue(name).search(fold(text)))


@cache
def _cue(name: str) -> re.Pattern[str]:
    sources = sorted(files(__name__).iterdir(), key=lambda file: file.name)
    languages = [tomllib.loads(s.read_text("utf-8")) for s in sources if s.name.endswith(".toml")]
    return re.compile("|".join(f"(?:{p})" for cues in languages for p in cues[name]), re.IGNORECASE)
