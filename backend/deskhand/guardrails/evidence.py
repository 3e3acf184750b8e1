"""What an answer may draw on. Nothing that a model supplied is ever added here."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from decimal import Decimal

from deskhand.guardrails.amounts import amounts_in


@dataclass(frozen=True)
class Subject:
    """A product that a sentence names, with what its record says."""

    position: int
    prices: frozenset[Decimal]
    stock: frozenset[bool]


@dataclass
class Evidence:
    subjects_in: Callable[[str], list[Subject]]
    """The products that a sentence names, in order."""
    shopper_text: str = ""
    source_text: str = ""
    product_amounts: set[Decimal] = field(default_factory=set)
    other_amounts: set[Decimal] = field(default_factory=set)

    def add_source(self, text: str, *, about_products: bool) -> None:
        self.source_text += f"\n{text.casefold()}"
        known = self.product_amounts if about_products else self.other_amounts
        known.update(amount.value for amount in amounts_in(text))

    @property
    def known_text(self) -> str:
        return f"{self.source_text}\n{self.shopper_text}"

    def has_source_for(self, text: str) -> bool:
        return _stands_whole(text, self.source_text)

    def shopper_said(self, text: str) -> bool:
        return _stands_whole(text, self.shopper_text.casefold())


def _stands_whole(needle: str, haystack: str) -> bool:
    """Part of a longer number or host name is not the same number or host."""
    whole = rf"(?<!\w)(?<!\w[.-]){re.escape(needle.casefold())}(?!\w|[.-]\w)"
    return needle.casefold() in haystack and re.search(whole, haystack) is not None
