"""Finds web addresses, in a form in which two can be compared."""

import html
import re

from deskhand.guardrails.cues import cue
from deskhand.guardrails.output.reading import as_read

_HINT = re.compile(r"\]\(|\]:|://|&|\.[*_~`\\]*[^\W\d]|\d[/:]|\.[\])]|(?i:dot|ponto)")
_DESTINATION = re.compile(r"\]\(((?:[^()]|\([^()]*\))*+)(\)?)|^\s*\[\w+\]:\s*(\S*[/.]\S+)")
_TITLE = re.compile(r"""\s+(?:"[^"]*"|'[^']*')$""")
_BARE = re.compile(
    r"\b(?i:[a-z]{2,10})://[^\s<>]+"
    r"|(?<![\w@])(?<![\w@][.-])(?:(?:\w[\w-]{0,62}\.){1,12}(?<!\b\d\.)[^\W\d_]{2,24}\b"
    r"(?![\w.-]{0,64}@)|\d{1,3}(?:\.\d{1,3}){3}(?=[:/]))(?:(?:[/#]|[?:](?=\w))[^\s<>]*)?"
)
# A space left out between sentences, or a name such as "Mr.Bean".
_RUN_ON = re.compile(r"\w+\.[A-Z][a-z]+")
_ESCAPE = re.compile(r"\\(?=\W|_)")
_PARTS = re.compile(r"(?i:https?://)?([^/?#]*)(.*)", re.DOTALL)
_CLOSERS = ".,;:!?/*_~`'\"”’]|)…"


def addresses_in(written: str) -> set[str]:
    """Both those that a browser would be sent to and those that a reader would see."""
    if written.isascii() and not _HINT.search(written):
        return set()
    spelled = _ESCAPE.sub("", html.unescape(written))
    sent_to = _found(spelled, must_be_link=True)
    seen = _found(cue("spelled_dot").sub(".", as_read(written)), must_be_link=False)
    return set(map(_comparable, [*sent_to, *seen]))


def host_of(address: str) -> str:
    return re.split(r"[/?#]", address)[0]


def without_addresses(text: str) -> str:
    """A link leaves its label behind."""
    if not _HINT.search(text):
        return text
    labelled = re.sub(r"\[([^\[\]]*)\]\([^\s]*\)", r"\1", text)
    return _BARE.sub(lambda bare: bare[0] if _RUN_ON.fullmatch(bare[0]) else "…", labelled)


def _found(text: str, *, must_be_link: bool) -> list[str]:
    # A destination that is left open could be finished by the next sentence.
    destinations = [
        defined or (_TITLE.sub("", inline.strip()).strip("<>") if closed else "(")
        for inline, closed, defined in _DESTINATION.findall(text)
    ]
    bare = _BARE.findall(_DESTINATION.sub(" ", text))
    return destinations + [address for address in bare if "://" in address or not must_be_link]


def _comparable(address: str) -> str:
    host, rest = _PARTS.findall(address.rstrip(_CLOSERS))[0]
    return f"{host.lower()}{rest}"
