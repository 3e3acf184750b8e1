"""Keeps plain text plain inside Markdown, and takes the markup off again."""

import re

from markdown_it import MarkdownIt

# A backslash inside a bare web address would become part of the link.
_MARKUP = re.compile(r"(https?://[\w./~%?=&#+:@-]+)|[\\`*\[\]<>~|]|(?<![^\W_])_|_(?![^\W_])")
_EMPHASIS = re.compile(r"(?<![\w\\*])(\*{1,3})(?=[^\s*])([^*]+)(?<![\s\\])\1(?![\w*])")
_INLINE = MarkdownIt("commonmark", {"html": False})


def escape(text: str) -> str:
    return _MARKUP.sub(lambda found: found[1] or f"\\{found[0]}", text)


def without_emphasis(markdown: str) -> str:
    return _EMPHASIS.sub(r"\2", markdown)


def plain(markdown: str) -> str:
    """The words of one line of Markdown."""
    tokens = _INLINE.parseInline(markdown)[0].children or []
    return " ".join("".join(" " if "break" in t.type else t.content for t in tokens).split())
