"""Turns a model's raw text into what may be shown, wherever its chunks happen to split."""

import codecs
import re

from deskhand.agents.models.failure import ModelFailure

_NAMES = ("think", "thinking", "thought")
_TAGS = [f"<{slash}{name}>" for name in _NAMES for slash in ("", "/")]
_TAG = re.compile(f"({'|'.join(_TAGS)})")
_TAG_BEGINNINGS = frozenset(tag[:end] for tag in _TAGS for end in range(1, len(tag)))


def mend_surrogates(text: str) -> str:
    return text.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace")


class VisibleText:
    """Drops reasoning blocks and leading space, joins surrogate pairs and replaces lone halves."""

    def __init__(self) -> None:
        self._utf16 = codecs.getincrementaldecoder("utf-16-le")("replace")
        self._possible_tag = ""
        self._closing_tag: str | None = None
        self._has_begun = False

    def feed(self, raw: str) -> str:
        text = self._possible_tag + self._utf16.decode(raw.encode("utf-16-le", "surrogatepass"))
        if "<" not in text:
            return self._show(text)
        last = text.rindex("<")
        end = last if text[last:] in _TAG_BEGINNINGS else len(text)
        self._possible_tag = text[end:]
        return "".join(map(self._take, _TAG.split(text[:end])))

    def finish(self) -> str:
        return self._show(self._possible_tag + self._utf16.decode(b"", final=True))

    def _take(self, piece: str) -> str:
        if piece not in _TAGS:
            return self._show(piece)
        if self._closing_tag:
            if piece == self._closing_tag:
                self._closing_tag = None
        elif not piece.startswith("</"):
            self._closing_tag = f"</{piece[1:]}"
        elif self._has_begun:
            # The chat template opened the block, so all the text so far was reasoning.
            raise ModelFailure(
                f"The model sent {piece} with no opening tag, so its reasoning cannot be told "
                "from its answer. Turn on the model server's reasoning parser."
            )
        return ""

    def _show(self, text: str) -> str:
        if self._closing_tag:
            return ""
        if not self._has_begun:
            text = text.lstrip()
            self._has_begun = bool(text)
        return text
