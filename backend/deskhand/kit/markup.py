"""Plain text and safe links from what a shop's editor stored."""

import html
import re

from selectolax.lexbor import LexborHTMLParser

_TAG = re.compile(r"</?[a-z][a-z0-9]*(\s[^<>]*)?/?>", re.IGNORECASE)
# Only with its semicolon: "Salt&notes" holds no entity.
_ENTITY = re.compile(r"&#?\w{1,32};")
_LINK = re.compile(r"(?i:https?)://[^\s/\\]\S*|/media/(?!.*\.\.)[^\s\\]+")

_UNSEEN = ["script", "style", "template", "noscript", "iframe", "svg", "title"]
_BLOCKS = "p,div,br,hr,li,dt,dd,tr,caption,h1,h2,h3,h4,h5,h6,ul,ol,table,blockquote,pre,section"
# A line break in HTML source is only a space, so real breaks need a mark of their own.
_BREAK = "\u2029"


def plain_lines(text: str) -> list[str]:
    """A line for each paragraph, list item or table row of HTML, or each line of plain text."""
    lines = _html_lines(text) if _TAG.search(text) else _unescape(text).splitlines()
    return [" ".join(words) for line in lines if (words := line.split())]


def one_line(text: str) -> str:
    return " ".join(plain_lines(text) if "<" in text or "&" in text else text.split())


def starts_as_html(text: str) -> bool:
    return _TAG.match(text) is not None


def safe_link(text: str) -> str | None:
    """Only web addresses and the business's own pictures may reach a shopper's browser."""
    link = text.strip().replace(" ", "%20")
    return link if _LINK.fullmatch(link) else None


def _unescape(text: str) -> str:
    return _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)


def _html_lines(source: str) -> list[str]:
    page = LexborHTMLParser(source)
    page.strip_tags(_UNSEEN)
    for block in page.css(_BLOCKS):
        block.insert_before(_BREAK)
        block.insert_after(_BREAK)
    for cell in page.css(":is(td, th):not(:first-child)"):
        cell.insert_before(" | ")
    return [line.strip().strip("|") for line in page.text().split(_BREAK)]
