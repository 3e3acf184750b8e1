"""The three kinds of record."""

from collections.abc import Callable
from dataclasses import dataclass
from importlib.metadata import version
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

# A newer Deskhand may read the same bytes better.
READER = version("deskhand")


class _Identified(Protocol):
    @property
    def id(self) -> str: ...


T = TypeVar("T", bound=_Identified)


@dataclass(frozen=True)
class FileKind(Generic[T]):
    folder: str
    adapter: TypeAdapter[Imported[T]]
    read: Callable[[Path], Imported[T]]

    def dump(self, imported: Imported[T]) -> str:
        return self.adapter.dump_json(imported, exclude_defaults=True).decode()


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
