"""One article from a Markdown or text file."""

import re
from itertools import pairwise
from pathlib import Path

from markdown_it import MarkdownIt

from deskhand.kit.imports import Imported, UnreadableFileError
from deskhand.kit.markup import one_line
from deskhand.kit.text_files import read_text, tidy
from deskhand.knowledge.articles import Article

# Settings for a site generator, which would otherwise be read as a heading.
_FRONT_MATTER = re.compile(r"\A---\n[\w-]+:.*?\n---(?:\n|\Z)", re.DOTALL)
_MARKDOWN = MarkdownIt()


def read_markdown_article(path: Path) -> Imported[Article]:
    text = "\n".join(line.rstrip() for line in read_text(path).lstrip().split("\n"))
    heading, content = _split_title(_FRONT_MATTER.sub("", text))
    if not content:
        raise UnreadableFileError("the file has no text besides its title")
    name = tidy(path.stem)
    return Imported([Article(id=name, title=heading or _as_title(name), content=content)])


def _split_title(text: str) -> tuple[str, str]:
    """The first heading, and the text: without that heading if the file opens with it."""
    for position, (token, inline) in enumerate(pairwise(_MARKDOWN.parse(text))):
        if token.type == "heading_open" and token.map:
            body = text.split("\n")[token.map[1] if position == 0 else 0 :]
            return one_line(_MARKDOWN.renderInline(inline.content)), "\n".join(body).strip()
    return "", text.strip()


def _as_title(file_name: str) -> str:
    words = re.sub(r"[-_\s]+", " ", file_name).strip() or file_name
    return words[:1].upper() + words[1:]
