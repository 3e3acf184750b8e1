"""What staff have done to articles. Each change is a new row, so that none loses another."""

from dataclasses import dataclass, field

from pydantic import TypeAdapter
from sqlalchemy import (
    JSON,
    Boolean,
    Column,
    Connection,
    Double,
    Integer,
    String,
    Table,
    Text,
    exists,
    select,
)

from deskhand.kit.database import metadata
from deskhand.knowledge.articles import Article

article_edits = Table(
    "article_edits",
    metadata,
    Column("article_id", String, primary_key=True),
    Column("revision", Integer, primary_key=True),
    Column("written", JSON),
    Column("typed", Text, nullable=False),
    Column("base", JSON),
    Column("phrasings", JSON, nullable=False),
    Column("until_sold", JSON, nullable=False),
    Column("is_hidden", Boolean, nullable=False),
    Column("edited_by", String, nullable=False),
    Column("edited_at", Double, nullable=False),
)


@dataclass(frozen=True)
class Edit:
    article_id: str
    revision: int = 0
    """0 for an article that staff have never touched."""
    written: Article | None = None
    """None while the text is the file's."""
    typed: str = ""
    """The Markdown as it was typed. `written` has it without comments and unsafe links."""
    base: Article | None = None
    """The file's version when `written` was chosen over it."""
    phrasings: list[str] = field(default_factory=list)
    until_sold: list[str] = field(default_factory=list)
    """Phrasings that the catalogue answers first. Any that was since removed has no effect."""
    is_hidden: bool = False
    edited_by: str = ""
    edited_at: float = 0


_EDIT = TypeAdapter(Edit)


def latest_edits(db: Connection) -> dict[str, Edit]:
    own, later = article_edits.c, article_edits.alias().c
    is_outdated = exists().where(later.article_id == own.article_id, later.revision > own.revision)
    rows = db.execute(select(article_edits).where(~is_outdated).order_by(own.article_id))
    return {row.article_id: _EDIT.validate_python(row._asdict()) for row in rows}


def edits_of(db: Connection, article_id: str, most: int) -> list[Edit]:
    """Newest first."""
    own = select(article_edits).where(article_edits.c.article_id == article_id)
    rows = db.execute(own.order_by(article_edits.c.revision.desc()).limit(most))
    return [_EDIT.validate_python(row._asdict()) for row in rows]


def insert_edit(db: Connection, edit: Edit) -> None:
    db.execute(article_edits.insert(), _EDIT.dump_python(edit, mode="json"))


def erase_edits(db: Connection, article_id: str) -> None:
    db.execute(article_edits.delete().where(article_edits.c.article_id == article_id))
