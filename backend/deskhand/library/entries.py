"""One article, as its file and the console together leave it."""

import hashlib
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from deskhand.knowledge.articles import Article
from deskhand.library.edits import Edit
from deskhand.library.holdings import File, Holdings

Conflict = Literal["file_changed", "file_gone"]


@dataclass(frozen=True)
class Entry:
    edit: Edit
    original: Article | None
    """As its file has it now."""
    file: File[Article] | None

    @classmethod
    def of(cls, edit: Edit, files: Holdings[Article]) -> "Entry":
        return cls(edit, files.records.get(edit.article_id), files.origins.get(edit.article_id))

    @property
    def exists(self) -> bool:
        return bool(self.edit.written or self.original)

    @cached_property
    def article(self) -> Article:
        """The version in force. Only for an entry that exists."""
        article = self.edit.written or self.original
        assert article
        edit = self.edit
        taught = {"phrasings": tuple(edit.phrasings), "until_sold": tuple(edit.until_sold)}
        return article.model_copy(update=taught) if edit.phrasings else article

    @property
    def conflict(self) -> Conflict | None:
        edit = self.edit
        if edit.written is None or self.original in (edit.base, edit.written):
            return None
        return "file_changed" if self.original else "file_gone"

    @property
    def version(self) -> str:
        """Changes whenever anything does that an editor should have seen before saving."""
        original = self.original.model_dump_json() if self.original else ""
        seen = f"{self.edit.revision} {self.edit.edited_at} {original}"
        return hashlib.sha256(seen.encode()).hexdigest()[:16]
