"""Cuts prose and lists into sentences."""

import re

_BOUNDARY = re.compile(
    r"""(?<=[.!?])(?<!\b[A-Z]\.)(?<!\be\.g\.)(?<!\bi\.e\.)(?<!\bvs\.)(?<!\bapprox\.)"""
    r"""[ \t]+(?=["“(*]*[A-ZÀ-Þ0-9$€£])|\n"""
)
_LIST_MARKER = re.compile(r"^\s*(?:[-*•·>]|\d{1,2}[.)])[ \t]+", re.MULTILINE)


def sentences(text: str) -> list[str]:
    pieces = (piece.strip() for piece in _BOUNDARY.split(_LIST_MARKER.sub("", text)))
    return [piece for piece in pieces if any(character.isalnum() for character in piece)]


def shorten(text: str, length: int) -> str:
    text = " ".join(text.split())
    return text if len(text) <= length else text[:length].rsplit(" ", 1)[0] + "…"
