"""Rewrites the many ways to mark up a question, or to lay out text, as headings and paragraphs."""

import re

from bs4 import BeautifulSoup, Tag

_HEADINGS = ["h1", "h2", "h3", "h4", "h5", "h6"]
# Struck-out text is no longer true, and quoting would lose the line through it.
_DROPPED = {"img", "video", "audio", "del", "s", "strike"}
_BLOCKS = {"address", "aside", "dd", "details", "figure", "footer", "header", "main", "center"}
_TABLE_PARTS = ["thead", "tbody", "tfoot", "tr", "td", "th", "caption"]
_BOLD_STYLE = re.compile(r"font-weight\s*:\s*(?:bold|[6-9]00)")
_NORMAL_STYLE = re.compile(r"font-weight\s*:\s*(?:normal|400)")


def restructure(soup: BeautifulSoup) -> None:
    level = 1
    for tag in soup.find_all(True):
        if tag.name in _HEADINGS:
            level = int(tag.name[1])
        elif _opens_an_answer(tag):
            tag.name = "div" if tag.find(_HEADINGS) else f"h{min(level + 1, 6)}"
        elif tag.name == "table" and _is_layout(tag):
            _flatten(tag)
        elif tag.name in _DROPPED:
            tag.clear()
            tag.name = "span"
        else:
            tag.name = _plainer_name(tag)


def _opens_an_answer(tag: Tag) -> bool:
    is_toggle = tag.name in ("summary", "dt", "button")
    return is_toggle and not any(p.name in (*_HEADINGS, "summary") for p in tag.parents)


def _plainer_name(tag: Tag) -> str:
    style = str(tag.get("style", ""))
    if tag.name in ("b", "strong") and (
        _NORMAL_STYLE.search(style) or tag.find_parent(["b", "strong"])
    ):
        return "span"
    if tag.name == "span" and _BOLD_STYLE.search(style) and not tag.find_parent(["b", "strong"]):
        return "b"
    return "div" if tag.name in _BLOCKS else tag.name


def _is_layout(table: Tag) -> bool:
    if table.get("role") == "presentation" or table.find(["table", "h1", "h2"]):
        return True
    rows = table.find_all("tr")
    return len(rows) < 2 or all(len(row.find_all(["td", "th"])) < 2 for row in rows)


def _flatten(part: Tag) -> None:
    part.name = "div"
    for child in part.find_all(_TABLE_PARTS, recursive=False):
        _flatten(child)
