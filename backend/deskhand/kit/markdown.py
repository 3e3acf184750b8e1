"""Keeps plain text plain inside a Markdown reply."""

import re

_MARKUP = re.compile(r"[\\`*\[\]<>~|]|(?<![^\W_])_|_(?![^\W_])")


def escape(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", text)
