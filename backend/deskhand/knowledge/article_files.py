"""Reading a file from a business's articles/ folder."""

from pathlib import Path

from deskhand.kit.imports import Imported
from deskhand.kit.text_files import read_by_suffix
from deskhand.knowledge.article_json import read_json_articles
from deskhand.knowledge.article_markdown import read_markdown_article
from deskhand.knowledge.articles import Article

_READERS = {
    ".json": read_json_articles,
    ".md": read_markdown_article,
    ".markdown": read_markdown_article,
    ".txt": read_markdown_article,
}


def read_articles(path: Path) -> Imported[Article]:
    return read_by_suffix(path, _READERS)
