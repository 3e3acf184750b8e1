"""What an answer may draw on. Nothing that a model supplied is ever added here."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from itertools import groupby
from typing import Literal, NamedTuple

from deskhand.business.settings import Business
from deskhand.business.vocabulary import Vocabulary, vocabulary_of
from deskhand.guardrails.cues import cue
from deskhand.guardrails.output.instructions import Instructions
from deskhand.guardrails.output.listings import Listing
from deskhand.guardrails.output.sources import Kind, Source
from deskhand.guardrails.screening import CustomGuards

Stock = Literal["in", "out", "delayed", "unknown"]


class Offer(NamedTuple):
    """What the record says of one variant."""

    product: str
    options: dict[str, str]
    price: Decimal | None
    earlier_price: Decimal | None
    stock: Stock
    quantity: int | None


Facts = tuple[Offer, ...]
"""A product's variants. Namesakes are pooled."""


class Subject(NamedTuple):
    """A product's name in a sentence."""

    start: int
    end: int
    facts: Facts


class OrderFacts(NamedTuple):
    status: str
    tracking: tuple[str, ...]
    has_requests: bool


class WebPage(NamedTuple):
    addresses: frozenset[str]
    """Its link and its host, but no link in its text."""
    source: Source


@dataclass
class Evidence:
    business: Business
    instructions: Instructions
    custom_guards: CustomGuards
    subjects_in: Callable[[str], list[Subject]]
    """The products that a sentence names, in order."""
    is_customers_email: Callable[[str], bool]
    labels: Callable[[], Iterable[str]]
    """The catalogue's categories, brands and options that have both a number and a word."""
    question: str = ""
    """The message that is being answered."""
    sources: list[Source] = field(default_factory=list)
    pages: list[WebPage] = field(default_factory=list)
    """They are kept apart from the sources, being no word of the shop's."""
    orders: dict[str, OrderFacts] = field(default_factory=dict)
    retrieved: list[Facts] = field(default_factory=list)
    listings: dict[str, Listing] = field(default_factory=dict)
    """Those of the retrieved products, by id."""
    at_hand: list[Facts] = field(default_factory=list)
    """The products looked up last, which a reply that names none is about."""
    counts: set[int] = field(default_factory=set)
    """How many products each look-up found."""
    acted_on: str | None = None
    """Set for the reply of a tool that has just done an approved call: what it was given."""

    @property
    def vocabulary(self) -> Vocabulary:
        return vocabulary_of(self.business.language)

    @property
    def shops_own(self) -> Iterator[Source]:
        return self.of("article", "product", "record")

    @property
    def typed_amounts(self) -> set[Decimal]:
        """The sums of money that the shopper has named."""
        return {amount.value for source in self.of("shopper") for amount, _ in source.amounts}

    def listing_of(self, offers: Facts) -> Listing:
        """A blank one, unless the product was looked up."""
        key = offers[0].product if offers else ""
        return self.listings.get(key) or Listing("", "", self.vocabulary)

    def of(self, *kinds: Kind) -> Iterator[Source]:
        return (source for source in self.sources if source.kind in kinds)

    def topics_of(self, text: str) -> set[str]:
        """The terms that say what an amount is for."""
        words = self.vocabulary.words(cue("price_word").sub(" ", text))
        return {
            word.term for word in words if word.matters and word.text[0].isalpha() and word.text[1:]
        }


def distinct(products: Sequence[Facts]) -> list[Facts]:
    return [facts for at, facts in enumerate(products) if facts not in products[:at]]


def namesakes(facts: Facts) -> list[Facts]:
    return [tuple(offers) for _, offers in groupby(facts, key=lambda offer: offer.product)]


def prices_of(products: Iterable[Iterable[Offer]]) -> set[Decimal]:
    return {offer.price for offers in products for offer in offers if offer.price is not None}


def units_of(offers: Iterable[Offer]) -> int:
    return sum(offer.quantity or 0 for offer in offers if offer.stock != "out")


def earlier_prices_of(products: Iterable[Iterable[Offer]]) -> set[Decimal]:
    return {offer.earlier_price for offers in products for offer in offers if offer.earlier_price}
