"""Reads Markdown and plain text."""

import html
import re
from pathlib import Path

from markdown_it import MarkdownIt
from markdown_it.token import Token

from deskhand.kit.markup import starts_as_html
from deskhand.kit.text_files import read_text
from deskhand.knowledge.documents.document import Document
from deskhand.knowledge.documents.front_matter import split_front_matter
from deskhand.knowledge.documents.html_page import html_fragment
from deskhand.knowledge.documents.text_headings import with_headings_marked
from deskhand.knowledge.documents.text_tables import with_tables_marked

# Parsing takes about a hundred times the size of the file in memory.
_LARGEST_FILE = 5_000_000
_PARSER = MarkdownIt("js-default", {"html": True}).disable("code")
_ELEMENTS = (
    "a|abbr|article|aside|b|blockquote|body|br|button|caption|center|code|col|colgroup|dd|del"
    "|details|div|dl|dt|em|figcaption|figure|font|h[1-6]|head|hr|html|i|iframe|img|ins|kbd|li|main"
    "|mark|meta|noscript|ol|p|pre|s|script|section|small|source|span|strike|strong|style|sub"
    "|summary|sup|svg|path|table|tbody|td|template|tfoot|th|thead|tr|u|ul|video"
)
# "Quote <order number>" holds no tag.
_NOT_A_TAG = re.compile(rf"<(?!!|/?(?:{_ELEMENTS})[\s/>])[^<>]*>", re.IGNORECASE)
_NEEDS_CLEANING = re.compile(r"<[!a-z]|\][(\[:]|~~|&#?\w+;", re.IGNORECASE)


def read_markdown(path: Path) -> Document:
    settings, text = split_front_matter(read_text(path, _LARGEST_FILE))
    return settings.describe(_cleaned(text))


def read_plain_text(path: Path) -> Document:
    settings, text = split_front_matter(read_text(path, _LARGEST_FILE))
    return settings.describe(_cleaned(with_headings_marked(with_tables_marked(text))))


def as_markdown(text: str) -> str:
    """A cell or field may hold plain text, Markdown or HTML."""
    if starts_as_html(text) and not _NOT_A_TAG.match(text):
        return html_fragment(text)
    return _cleaned(text) if _NEEDS_CLEANING.search(text) else text


def _cleaned(markdown: str) -> str:
    """By way of HTML, which leaves no comment, picture, hidden text or unsafe link."""
    tokens = _PARSER.parse("\n".join(line.rstrip() for line in markdown.split("\n")))
    for token in tokens:
        for part in token.children or [token]:
            _keep_as_text_what_is_no_tag(part)
    return html_fragment(_PARSER.renderer.render(tokens, _PARSER.options, {}), keep_lines=True)


def _keep_as_text_what_is_no_tag(token: Token) -> None:
    if token.type.startswith("html_"):
        token.content = _NOT_A_TAG.sub(lambda text: html.escape(text[0]), token.content)
