"""What an answer may draw on. Nothing that a model supplied is ever added here."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from decimal import Decimal

from deskhand.guardrails.amounts import amounts_in


@dataclass(frozen=True)
class Facts:
    """What a product's record says."""

    prices: frozenset[Decimal]
    stock: frozenset[bool]
    """Both values, where some variants are in stock and some are not."""


@dataclass(frozen=True)
class Subject:
    """A product's name in a sentence. Namesakes share one, with their facts pooled."""

    start: int
    end: int
    facts: Facts


@dataclass
class Evidence:
    subjects_in: Callable[[str], list[Subject]]
    """The products that a sentence names, in order."""
    shopper_text: str = ""
    source_text: str = ""
    product_amounts: set[Decimal] = field(default_factory=set)
    other_amounts: set[Decimal] = field(default_factory=set)
    at_hand: list[Facts] = field(default_factory=list)
    """The products looked up last, which a reply that names none is about."""

    def add_source(self, text: str, *, about_products: bool) -> None:
        self.source_text += f"\n{text.casefold()}"
        known = self.product_amounts if about_products else self.other_amounts
        known.update(amount.value for amount in amounts_in(text))

    @property
    def known_text(self) -> str:
        return f"{self.source_text}\n{self.shopper_text.casefold()}"


def stands_in(needle: str, haystack: str) -> bool:
    """Part of a longer number or host name is not the same number or host."""
    whole = rf"(?<!\w)(?<!\w[.-]){re.escape(needle.casefold())}(?!\w|[.-]\w)"
    return needle.casefold() in haystack and re.search(whole, haystack) is not None
