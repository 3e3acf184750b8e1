"""Reading a file from a business's articles/ folder."""

from collections.abc import Callable
from pathlib import Path

from deskhand.kit.imports import Imported
from deskhand.kit.tables import JSON_SUFFIXES, TABLE_SUFFIXES
from deskhand.kit.text_files import read_by_suffix
from deskhand.knowledge.article_tables import read_article_table
from deskhand.knowledge.articles import Article
from deskhand.knowledge.documents.document import Document, article_of
from deskhand.knowledge.documents.html_page import read_html
from deskhand.knowledge.documents.markdown_text import read_markdown, read_plain_text
from deskhand.knowledge.documents.word import read_word


def _read_pdf(path: Path) -> Document:
    # PDFium is slow to load, and most businesses never need it.
    from deskhand.knowledge.documents.pdf.reader import read_pdf

    return read_pdf(path)


def _as_article(read: Callable[[Path], Document]) -> Callable[[Path], Imported[Article]]:
    return lambda path: article_of(path, read(path))


_READERS = {
    **dict.fromkeys([".md", ".markdown"], _as_article(read_markdown)),
    ".txt": _as_article(read_plain_text),
    **dict.fromkeys([".html", ".htm"], _as_article(read_html)),
    ".pdf": _as_article(_read_pdf),
    ".docx": _as_article(read_word),
    **dict.fromkeys([*JSON_SUFFIXES, *TABLE_SUFFIXES], read_article_table),
}


def read_articles(path: Path) -> Imported[Article]:
    return read_by_suffix(path, _READERS)
