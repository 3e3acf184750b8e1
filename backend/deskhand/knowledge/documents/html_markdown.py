"""Writes HTML as the one kind of Markdown that articles hold."""

import re
from itertools import count
from textwrap import indent
from urllib.parse import quote, urljoin

from bs4 import BeautifulSoup, Tag
from markdownify import MarkdownConverter

from deskhand.kit.imports import UnreadableFileError
from deskhand.kit.markdown import escape
from deskhand.kit.markup import safe_link
from deskhand.kit.text_files import tidy
from deskhand.knowledge.documents.html_structure import restructure
from deskhand.knowledge.documents.html_tables import markdown_table

_EMAIL_LINK = re.compile(r"mailto:([^\s?<>]+@[^\s?<>]+)", re.IGNORECASE)
_LOOKS_LIKE_A_HEADING = re.compile(r"^( *)(#+ |[=-]+ *$)", re.MULTILINE)
_SPACE = re.compile(r"[ \t\n]+")
_SPARE_LINES = re.compile(r"\n(?: *\n)+")


def to_markdown(html: str, address: str | None = None, *, keep_lines: bool = False) -> str:
    """Relative links start from `address`. With `keep_lines`, the source's line ends stay."""
    soup = BeautifulSoup(html, "html.parser")
    try:
        restructure(soup)
        markdown = _Converter(address or "", keep_lines=keep_lines).convert_soup(soup)
    except RecursionError as error:
        raise UnreadableFileError("its elements are nested too deeply") from error
    return _SPARE_LINES.sub("\n\n", tidy(markdown).replace("\xad", "")).strip()


class _Converter(MarkdownConverter):
    """markdownify calls `convert_x` with each <x> and the Markdown of its children."""

    def __init__(self, address: str, *, keep_lines: bool) -> None:
        super().__init__(heading_style="atx")
        self._address = address
        self._keep_lines = keep_lines
        self._cells: dict[int, str] = {}
        self._numbers: dict[int, count[int]] = {}

    def escape(self, text: str, parent_tags: set[str]) -> str:
        text = text if self._keep_lines else _SPACE.sub(" ", text)
        return _LOOKS_LIKE_A_HEADING.sub(r"\1\\\2", escape(text))

    def convert_a(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        href, label = str(el.get("href", "")).strip(), text.strip()
        if (email := _EMAIL_LINK.match(href)) and label and "@" not in label:
            return text.replace(label, f"{label} ({escape(email[1])})")
        link = self._link(href)
        if not link or not label or label == link or "\n\n" in text or "_noformat" in parent_tags:
            return text
        return text.replace(label, f"[{label}]({link})")

    def convert_li(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        # The library's own counts the earlier items again for each item.
        marker = "- "
        if el.parent is not None and el.parent.name == "ol":
            start = str(el.parent.get("start", ""))
            first = int(start[:6]) if start.isdecimal() else 1
            marker = f"{next(self._numbers.setdefault(id(el.parent), count(first)))}. "
        return f"{marker}{indent(text.strip(), ' ' * len(marker)).lstrip()}\n" * bool(text.strip())

    def convert_td(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        self._cells[id(el)] = " ".join(text.split())
        return ""

    convert_th = convert_td

    def convert_tr(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        return ""

    def convert_table(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        table = markdown_table(el, lambda cell: self._cells[id(cell)])
        return f"\n\n{text.strip()}\n\n{table}\n\n"

    def _link(self, href: str) -> str | None:
        if not href or href.startswith("#"):
            return None
        try:
            link = safe_link(urljoin(self._address, href))
        except ValueError:
            return None
        return link and quote(link, safe="%/:?#@!$&'+,;=")
