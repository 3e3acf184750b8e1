"""Reads a web page without the site around it."""

import re
from html import escape
from pathlib import Path
from typing import NamedTuple

from selectolax.lexbor import LexborHTMLParser, LexborNode

from deskhand.kit.imports import UnreadableFileError
from deskhand.kit.markup import safe_link
from deskhand.kit.text_files import read_bytes, tidy
from deskhand.knowledge.documents.document import Document
from deskhand.knowledge.documents.html_body import is_an_index, marked_body
from deskhand.knowledge.documents.html_visible import attribute, remove, visible

_LARGEST_PAGE = 10_000_000
_AS_BROWSERS_READ = {"iso-8859-1": "windows-1252", "latin1": "windows-1252", "utf-16": "utf-8"}
_MAIN = "main,[role=main]"
_NAVIGATION = (
    "nav,footer,[role=navigation],[role=banner],[role=contentinfo],[role=search],[role=dialog],"
    "[role=alertdialog],[role=complementary],[role=tablist],form label"
)
_ANCHOR_MARKS = ("#", "¶", "§", "🔗")
_AROUND_THE_CONTENT = "header,aside,#header"
# Matched against whole class names and ids: "cookies" may well head a policy, or a bakery's FAQ.
_FURNITURE = re.compile(
    r"(?:[\w-]*[-_])?(?:breadcrumbs?|sidebar|navbar|footer|comments|votes|share|sharing|popup"
    r"|newsletter-(?:form|signup)|announcement-bar|skip-link|related-articles|article-relatives"
    r"|(?:article|entry|post)[-_]+(?:meta|author|vote|feedback|ratings?|navigation)|byline"
    r"|reaction-picker|related-?posts|skip-to-content(?:-link)?|toc-mobile|table-of-contents"
    r"|(?:cookies?|consent|gdpr)[-_]*(?:banner|bar|notice|consent))"
    r"|cc-window|cybotcookiebotdialog|onetrust-consent-sdk|shopify-pc__banner|toc",
    re.IGNORECASE,
)


class WebPage(NamedTuple):
    document: Document
    is_an_index: bool


def read_html(path: Path) -> Document:
    document = web_page(decoded(read_bytes(path, _LARGEST_PAGE))).document
    if not document.markdown:
        raise UnreadableFileError(
            "the page has no text of its own; if a script writes it, save the page from a browser"
        )
    return document


def web_page(html: str, address: str | None = None) -> WebPage:
    """Without the `address` that it came from, the page's own word for it is taken."""
    from deskhand.knowledge.documents.html_markdown import to_markdown

    page = visible(html)
    url = address or safe_link(attribute(page.css_first("link[rel=canonical]"), "href"))
    url, label = url or safe_link(_property(page, "og:url")), _label(page)
    if not (content := _main_content(page)):
        return WebPage(Document("", label=label, url=url), is_an_index=False)
    content, title = marked_body(page, content, label) or (content, "")
    heading = f"<h1>{escape(title)}</h1>" if title else ""
    markdown = to_markdown(heading + (content.html or ""), url)
    return WebPage(Document(markdown, title, label, url), is_an_index(content))


def html_fragment(html: str, *, keep_lines: bool = False) -> str:
    """The Markdown of HTML that has no site around it."""
    from deskhand.knowledge.documents.html_markdown import to_markdown

    body = visible(html).body
    return to_markdown(body.html or "", keep_lines=keep_lines) if body else ""


def decoded(data: bytes, charset: str | None = None) -> str:
    """`charset` is the one that a server named."""
    from bs4.dammit import EncodingDetector, UnicodeDammit

    named = (charset, EncodingDetector.find_declared_encoding(data, is_html=True))
    declared = [_AS_BROWSERS_READ.get(name.lower(), name) for name in named if name]
    # A page that was saved again as UTF-8 often still declares its old encoding.
    encodings = ["utf-8", *declared, "windows-1252"]
    return tidy(UnicodeDammit(data, user_encodings=encodings).unicode_markup or "")


def _main_content(page: LexborHTMLParser) -> LexborNode | None:
    content = page.css_first(_MAIN) or _only_article(page)
    furniture = page.css(_NAVIGATION) + ([] if content else _site_margins(page))
    furniture += filter(_is_furniture, page.css("body :is([class],[id])"))
    furniture += (link for link in page.css('a[href^="#"]') if link.text().strip() in _ANCHOR_MARKS)
    wrappers = _wrappers(page, content)
    remove(node for node in furniture if node.mem_id not in wrappers)
    return content or page.body


def _only_article(page: LexborHTMLParser) -> LexborNode | None:
    articles = page.css("article")
    return articles[0] if len(articles) == 1 and articles[0].css_first("h1") else None


def _site_margins(page: LexborHTMLParser) -> list[LexborNode]:
    inner = {node.mem_id for node in page.css(f":is(article,section) :is({_AROUND_THE_CONTENT})")}
    return [node for node in page.css(_AROUND_THE_CONTENT) if node.mem_id not in inner]


def _is_furniture(node: LexborNode) -> bool:
    names = f"{attribute(node, 'id')} {attribute(node, 'class')}".split()
    is_heading = node.tag in ("h2", "h3", "h4", "h5", "h6")
    return not is_heading and any(len(name) < 80 and _FURNITURE.fullmatch(name) for name in names)


def _wrappers(page: LexborHTMLParser, content: LexborNode | None) -> set[int]:
    """What holds the text or its title stays, though it be named "with-sidebar"."""
    # An <h1> in the site's header is its logo, unless there is no other.
    title = page.css_first("h1:not(header h1, #header h1)") or page.css_first("h1")
    found = set()
    for node in (content, title):
        while node is not None:
            found.add(node.mem_id)
            node = node.parent
    return found


def _label(page: LexborHTMLParser) -> str:
    title = page.css_first("head title")
    text = " ".join((_property(page, "og:title") or (title.text() if title else "")).split())
    parts = re.split(r" [|–—·:-] ", text)
    return " – ".join(part for part in parts if part != _property(page, "og:site_name"))


def _property(page: LexborHTMLParser, name: str) -> str:
    return attribute(page.css_first(f'meta[property="{name}"]'), "content")
