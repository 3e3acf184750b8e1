"""Cuts prose and lists into sentences."""

import re
from collections.abc import Iterable

_ABBREVIATIONS = ["[A-Z]", r"e\.g", r"i\.e", "vs", "approx", "incl", "excl", "Mr", "Mrs", "Ms"]
_ABBREVIATIONS += ["Dr", "Dra", "Sr", "Sra", "Av", "aprox", "[Tt]el"]
_BOUNDARY = re.compile(
    r"(?<=[.!?])"
    + "".join(rf"(?<!\b{abbreviation}\.)" for abbreviation in _ABBREVIATIONS)
    + r"""[ \t]+(?=["“(*\[]*[A-ZÀ-Þ0-9$€£])"""
    # Not inside the text of a link.
    + r"(?![^\[\]\n]{0,200}\]\()|\n"
)
_LIST_MARKER = re.compile(r"^[ \t]*(?:[-*•·>]|\d{1,2}[.)])[ \t]+", re.MULTILINE)


def sentences(text: str) -> list[str]:
    pieces = (piece.strip() for piece in _BOUNDARY.split(_LIST_MARKER.sub("", text)))
    return [piece for piece in pieces if any(character.isalnum() for character in piece)]


def in_a_row(pieces: Iterable[str]) -> str:
    """Sentences and list items as running text. Items end in a semicolon."""
    text = " ".join(p if p.endswith((*".!?:…;",)) else f"{p};" for p in pieces)
    return f"{text[:-1]}." if text.endswith(";") else text


def shorten(text: str, length: int) -> str:
    text = " ".join(text.split())
    return text if len(text) <= length else text[:length].rsplit(" ", 1)[0] + "…"
