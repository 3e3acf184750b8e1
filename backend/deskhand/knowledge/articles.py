"""A help article."""

from pydantic import BaseModel, Field


class Article(BaseModel, frozen=True):
    id: str
    title: str
    content: str
    """Plain text or Markdown, with a blank line between paragraphs."""
    url: str | None = None
    category: str = ""
    """Tells apart questions that are worded alike, such as "How long does it take?"."""
    phrasings: tuple[str, ...] = Field(default=(), exclude=True)
    """Questions that staff say it answers. They are shoppers' words, so they are never sent out."""
    until_sold: tuple[str, ...] = Field(default=(), exclude=True)
    """The phrasings that asked for a product which the catalogue lacked."""
