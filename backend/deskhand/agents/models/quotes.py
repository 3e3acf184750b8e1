"""Takes a conversation's words out of an error, since a server may quote what it refuses."""

import re
from collections.abc import Iterator, Sequence

from pydantic_ai.messages import ModelMessage

_ESCAPE = re.compile(r"\\+(?:u([0-9a-fA-F]{4})|x([0-9a-fA-F]{2})|[nrt])")
# An email stays whole, so that the log still knows it for one.
_WORD = re.compile(r"[^\W_][\w.+%'-]{0,63}@[\w.-]+|[^\W_]+")
# Errors are made of these, nearly every conversation has them, and they tell nothing of anyone.
_PLAIN = """
    a about access after again an and are as at be been but by can cannot check could did do does
    error for found from has have if in is it later limit long many message model more much must no
    not of on one only or over please request server should than that the this to too try up use
    was were with you your
"""


def without_quotes(error: str, history: Sequence[ModelMessage], reply: str) -> str:
    """What comes before the first colon is Deskhand's own wording."""
    ours, colon, theirs = error.partition(": ")
    texts = (reply, *_texts(history))
    said = {word.casefold() for text in texts for word in _WORD.findall(_unescaped(text))}
    said.difference_update(_PLAIN.split())
    kept = _WORD.sub(lambda m: "…" if m[0].casefold() in said else m[0], _unescaped(theirs))
    return (ours + colon + kept).encode(errors="replace").decode()


def _texts(history: Sequence[ModelMessage]) -> Iterator[str]:
    for part in (part for message in history for part in message.parts):
        yield str(getattr(part, "content", None) or getattr(part, "args", ""))


def _unescaped(text: str) -> str:
    return _ESCAPE.sub(lambda m: chr(int(m[1] or m[2], 16)) if m.lastindex else " ", text)
