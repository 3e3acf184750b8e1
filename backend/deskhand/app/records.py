"""The three kinds of record, and how the files of one kind add up."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Generic, Protocol, TypeVar

from pydantic import TypeAdapter

from deskhand.commerce.catalog_files import read_products
from deskhand.commerce.order_files import read_orders
from deskhand.commerce.orders import Order
from deskhand.commerce.products import Product
from deskhand.kit.imports import Imported
from deskhand.knowledge.article_files import read_articles
from deskhand.knowledge.articles import Article


class _Identified(Protocol):
    @property
    def id(self) -> str: ...


T = TypeVar("T", bound=_Identified)


@dataclass(frozen=True)
class FileKind(Generic[T]):
    folder: str
    adapter: TypeAdapter[Imported[T]]
    read: Callable[[Path], Imported[T]]


CATALOG = FileKind("catalog", TypeAdapter(Imported[Product]), read_products)
ARTICLES = FileKind("articles", TypeAdapter(Imported[Article]), read_articles)
ORDERS = FileKind("orders", TypeAdapter(Imported[Order]), read_orders)


@dataclass(frozen=True)
class Records:
    products: Imported[Product]
    articles: Imported[Article]
    orders: Imported[Order]

    @property
    def problems(self) -> list[str]:
        return self.products.problems + self.articles.problems + self.orders.problems


def merged(files: Mapping[str, Imported[T]]) -> Imported[T]:
    """Of two records with one id, the first file's is kept. A draft in any file withholds it."""
    hidden = {key: name for name, imported in files.items() for key in imported.hidden}
    found: dict[str, tuple[T, str]] = {}
    problems: list[str] = []
    for name, imported in files.items():
        problems += (f"{name}: {problem}" for problem in imported.problems)
        repeated: dict[str, list[str]] = defaultdict(list)
        for record in imported.records:
            if record.id in hidden:
                repeated[hidden[record.id]].append(record.id)
            elif (first := found.setdefault(record.id, (record, name)))[0] is not record:
                repeated[first[1]].append(record.id)
        problems += (_repeats(name, source, ids) for source, ids in repeated.items())
    return Imported(
        [record for record, _ in found.values()],
        problems,
        notes=[f"{name}: {note}" for name, each in files.items() for note in each.notes],
        hidden=frozenset(hidden),
        currencies=frozenset().union(*(imported.currencies for imported in files.values())),
    )


def _repeats(name: str, source: str, ids: list[str]) -> str:
    others = f" and {len(ids) - 1} more are" if ids[1:] else " is"
    return f'{name}: the id "{ids[0]}"{others} already used in {source}, whose version is kept'
