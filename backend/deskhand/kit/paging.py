"""Numbered pages of a list."""

from collections.abc import Callable, Sequence
from typing import Annotated, Generic, TypeVar

from pydantic import Field

from deskhand.kit.camel import CamelModel

T = TypeVar("T")
S = TypeVar("S")

PAGE_SIZE = 25
PageNumber = Annotated[int, Field(ge=1, le=1_000_000)]


class Paged(CamelModel, Generic[T]):
    items: list[T]
    total: int
    page_size: int = PAGE_SIZE


def page_of(everything: Sequence[S], number: int, describe: Callable[[S], T]) -> Paged[T]:
    shown = everything[(number - 1) * PAGE_SIZE : number * PAGE_SIZE]
    return Paged(items=[describe(each) for each in shown], total=len(everything))
