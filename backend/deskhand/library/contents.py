"""Everything that a shop knows at one moment, and where each part comes from."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Protocol

from deskhand.commerce.orders import Order
from deskhand.commerce.products import Product
from deskhand.knowledge.articles import Article
from deskhand.library.edits import Edit
from deskhand.library.entries import Entry
from deskhand.library.holdings import Holdings
from deskhand.library.records import Records

_CONFLICTS = {
    "file_changed": "its file has changed",
    "file_gone": "its file no longer has it",
}


@dataclass(frozen=True)
class Contents:
    products: Holdings[Product]
    articles: Holdings[Article]
    orders: Holdings[Order]
    edits: Mapping[str, Edit]

    @cached_property
    def entries(self) -> dict[str, Entry]:
        ids = dict.fromkeys([*self.articles.records, *self.edits])
        entries = {key: Entry.of(self.edits.get(key) or Edit(key), self.articles) for key in ids}
        return {key: entry for key, entry in entries.items() if entry.exists}

    @cached_property
    def records(self) -> Records:
        """Those that shoppers may be told of."""
        entries, files = self.entries, self.articles.imported
        hidden = {key for key, entry in entries.items() if entry.edit.is_hidden}
        conflicts = [
            f'the article "{key}" was edited in the console, and {_CONFLICTS[entry.conflict]}; '
            "the console's version is used until one is chosen there"
            for key, entry in entries.items()
            if entry.conflict
        ]
        articles = replace(
            files,
            records=[entry.article for key, entry in entries.items() if key not in hidden],
            problems=files.problems + conflicts,
            hidden=(files.hidden - entries.keys()) | hidden,
        )
        return Records(self.products.imported, articles, self.orders.imported)


class Library(Protocol):
    @property
    def contents(self) -> Contents: ...

    @property
    def is_indexing(self) -> bool:
        """Some of the contents cannot be searched yet."""

    async def publish(self) -> None:
        """Answers from what the database now holds, from the next question on."""
