"""Reads all the files of a business folder."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Generic, Protocol, TypeVar

from pydantic import TypeAdapter

from deskhand.commerce.catalog_files import read_products
from deskhand.commerce.order_files import read_orders
from deskhand.commerce.orders import Order
from deskhand.commerce.products import Product
from deskhand.kit.imports import Imported, UnreadableFileError
from deskhand.knowledge.article_files import read_articles
from deskhand.knowledge.articles import Article


class _Identified(Protocol):
    @property
    def id(self) -> str: ...


T = TypeVar("T", bound=_Identified)


@dataclass(frozen=True)
class FileKind(Generic[T]):
    folder: str
    adapter: TypeAdapter[list[T]]
    read: Callable[[Path], Imported[T]]


_CATALOG = FileKind("catalog", TypeAdapter(list[Product]), read_products)
_ARTICLES = FileKind("articles", TypeAdapter(list[Article]), read_articles)
_ORDERS = FileKind("orders", TypeAdapter(list[Order]), read_orders)


class FileReader(Protocol):
    def __call__(self, kind: FileKind[T], path: Path, name: str) -> Imported[T]: ...


@dataclass
class Records:
    products: list[Product] = field(default_factory=list)
    articles: list[Article] = field(default_factory=list)
    orders: list[Order] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)


def read_afresh(kind: FileKind[T], path: Path, name: str) -> Imported[T]:
    """An unreadable file is one more problem to report."""
    try:
        return kind.read(path)
    except UnreadableFileError as error:
        return Imported([], [str(error)])


def read_records(folder: Path, read: FileReader = read_afresh) -> Records:
    problems: list[str] = []
    return Records(
        _read_all(folder, _CATALOG, read, problems),
        _read_all(folder, _ARTICLES, read, problems),
        _read_all(folder, _ORDERS, read, problems),
        problems,
    )


def _read_all(folder: Path, kind: FileKind[T], read: FileReader, problems: list[str]) -> list[T]:
    found: dict[str, tuple[T, str]] = {}
    for path in _files(folder / kind.folder):
        name = path.relative_to(folder).as_posix()
        imported = read(kind, path, name)
        problems += (f"{name}: {problem}" for problem in imported.problems)
        for record in imported.records:
            first, source = found.setdefault(record.id, (record, name))
            if first is not record:
                problems.append(f'{name}: the id "{record.id}" is already used in {source}')
    return [record for record, _ in found.values()]


def _files(folder: Path) -> list[Path]:
    """All but what editors and file managers leave behind."""
    return sorted(
        path
        for path in folder.rglob("*")
        if path.is_file()
        and not any(part.startswith((".", "~$")) for part in path.relative_to(folder).parts)
        and path.name.casefold() not in ("thumbs.db", "desktop.ini")
    )
