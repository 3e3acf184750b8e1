"""Reads styled, invisible and look-alike characters as the plain letters that they pass for."""

import re
import unicodedata
from functools import lru_cache

from deskhand.business.grammar import fold

# Cyrillic, Greek and Armenian, then Latin letters whose Unicode names do not give them away.
_LOOK_ALIKES = dict(
    zip(
        "авсԁеһніјкӏмпорԛгѕтԝхуүѵ" + "ΑΒΕΖΗΙΚΜΝΟΡΤΥΧαβϲεηικνορτυχγω" + "օոսհց" + "ɑɩ",
        "abcdehhijklmnopqrstwxyyv" + "abezhikmnoptyxabcenikvoptuxyw" + "onuhg" + "ai",
        strict=True,
    )
)
# Small capitals, letters in squares and circles, flag letters, and letters with strokes or hooks.
_NAMED_LETTER = re.compile(
    r"(?:LATIN|REGIONAL INDICATOR)\b.* LETTER(?: \w+)*? ([A-Z])(?: WITH .*)?$"
)
_BLANK_LETTERS = "\u115f\u1160\u3164\uffa0"


def plain_letters(text: str) -> str:
    """In lower case, and without accents or apostrophes."""
    return fold(text) if text.isascii() else "".join(map(_plain, text))


@lru_cache(maxsize=8192)
def _plain(character: str) -> str:
    if unicodedata.category(character) in ("Cf", "Mn", "Me") or character in _BLANK_LETTERS:
        return ""
    if named := _NAMED_LETTER.search(unicodedata.name(character, "")):
        return named[1].lower()
    folded = _LOOK_ALIKES.get(character) or fold(unicodedata.normalize("NFKC", character))
    return "".join(_LOOK_ALIKES.get(letter, letter) for letter in folded)
