"""An article as a member of staff has typed it."""

from typing import Annotated, Self

from pydantic import AfterValidator, Field, PrivateAttr, StringConstraints

from deskhand.kit.camel import CamelModel
from deskhand.kit.errors import InvalidInputError
from deskhand.kit.imports import UnreadableFileError
from deskhand.kit.markup import safe_link
from deskhand.kit.text_files import tidy
from deskhand.knowledge.articles import Article
from deskhand.knowledge.documents.markdown_text import as_markdown
from deskhand.knowledge.passages import passages_of
from deskhand.knowledge.taught import LONGEST_PHRASING

LONGEST_ARTICLE = 200_000
_LONGEST_LINE = 500


def _one_line(text: str) -> str:
    return " ".join(tidy(text).split())


Markdown = Annotated[str, StringConstraints(max_length=LONGEST_ARTICLE), AfterValidator(tidy)]
Line = Annotated[str, StringConstraints(max_length=_LONGEST_LINE), AfterValidator(_one_line)]
Phrasing = Annotated[
    str, StringConstraints(strip_whitespace=True, min_length=1, max_length=LONGEST_PHRASING)
]


class Draft(CamelModel):
    title: Line
    content: Markdown
    url: Line = ""
    category: Line = ""
    phrasings: list[Phrasing] = Field(default_factory=list)
    _cleaned: str | None = PrivateAttr(None)

    def checked(self) -> Self:
        """Slow for a long text, so call it in a thread before anything else."""
        if not self.title:
            raise InvalidInputError("no_title", "Give the article a title.")
        if self.url and not safe_link(self.url):
            raise InvalidInputError("bad_link", "The link must start with https:// or http://.")
        if not passages_of(self.as_article("")):
            raise InvalidInputError("no_text", "The article has no text besides its headings.")
        return self

    def as_article(self, article_id: str) -> Article:
        self._cleaned = self._cleaned or cleaned(self.content)
        return Article(
            id=article_id,
            title=self.title,
            content=self._cleaned,
            url=safe_link(self.url),
            category=self.category,
        )

    def has_text_of(self, article: Article) -> bool:
        typed = self.title, self.content.strip(), self.url, self.category
        return typed == (article.title, article.content, article.url or "", article.category)


def cleaned(markdown: str) -> str:
    """As shoppers get it: without comments, pictures, hidden text and unsafe links."""
    try:
        return as_markdown(markdown.strip())
    except UnreadableFileError as error:
        raise InvalidInputError("unreadable", f"The text cannot be read: {error}.") from error
