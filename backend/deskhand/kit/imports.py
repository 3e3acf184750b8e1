"""What reading one file gives."""

from dataclasses import dataclass, field
from datetime import date
from typing import Generic, TypeVar

from deskhand.kit.clock import today

T = TypeVar("T")


class UnreadableFileError(Exception):
    """Nothing in the file can be trusted. The message gives the cause, without the file's name."""


@dataclass(frozen=True)
class Imported(Generic[T]):
    records: list[T]
    problems: list[str] = field(default_factory=list)
    """One line for each skipped row, such as `row 7: the price "abc" is not a number`."""
    faulty: frozenset[str] = frozenset()
    """The ids of the records that are missing because of those rows."""
    hidden: frozenset[str] = frozenset()
    """The ids of those that the file itself marks as not for shoppers, such as drafts."""
    stale_on: date | None = None
    """The first day on which the same file reads differently, because a sale starts or ends."""
    currencies: frozenset[str] = frozenset()
    """The codes, such as EUR, of the currencies that the file writes with its prices."""
    notes: list[str] = field(default_factory=list)
    """What is no fault, but worth a look."""
    form: str = field(default="", compare=False)
    """What the file was taken for, where its suffix does not tell: `a Shopify export`."""

    @property
    def is_stale(self) -> bool:
        return today() >= (self.stale_on or date.max)
