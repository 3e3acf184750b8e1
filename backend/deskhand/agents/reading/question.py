"""One question from a message, with everything read from it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal
from typing import Literal, Self

from deskhand.agents.routing.router import Route
from deskhand.agents.specialists import INTENTS
from deskhand.business.vocabulary import Vocabulary, Word
from deskhand.commerce.mentions import Mention

Extreme = Literal["cheapest", "dearest"]


@dataclass(frozen=True)
class Filters:
    min_price: Decimal | None = None
    max_price: Decimal | None = None
    in_stock: bool | None = None

    @property
    def on_price(self) -> bool:
        return self.min_price is not None or self.max_price is not None


@dataclass(frozen=True)
class Pointer:
    """Words that point back at products already shown."""

    start: int
    position: int | None = None
    other: bool = False
    several: bool = False


@dataclass(frozen=True)
class Slots:
    text: str
    """With its spelling mended."""
    words: tuple[Word, ...]
    """Those that no other slot has used up."""
    mentions: tuple[Mention, ...]
    filters: Filters
    extreme: Extreme | None
    pointer: Pointer | None
    codes: tuple[str, ...]
    """Order numbers, or product codes that the catalogue lacks."""
    cites_order: bool
    email: str | None
    shape: str
    """The text with the shop's own words taken out, for the router."""

    @property
    def named(self) -> list[Mention]:
        return [mention for mention in self.mentions if mention.named]

    @property
    def narrows(self) -> bool:
        """Whether it picks by price or stock."""
        return self.extreme is not None or self.filters != Filters()

    @property
    def means_several(self) -> bool:
        return self.pointer is not None and self.pointer.several

    def mentions_cover(self, word: Word) -> bool:
        return any(mention.covers(word) for mention in self.mentions)


@dataclass(frozen=True)
class Decision(Route):
    """The route taken, judged by the business's threshold."""

    is_confident: bool
    readings: Sequence[Route]
    """All that were weighed, likeliest first."""

    @classmethod
    def among(cls, readings: Sequence[Route], threshold: float) -> Self:
        best = readings[0]
        return cls(**vars(best), is_confident=best.confidence >= threshold, readings=readings)

    @property
    def shown(self) -> Route:
        return Route(self.specialist, self.intent, self.confidence)


@dataclass(frozen=True)
class Question(Slots):
    route: Decision
    clause: tuple[int, int]
    """The span that does the asking. The rest is background."""
    follows_up: bool = False
    counts: Mapping[int, int] = field(default_factory=dict)
    """How many of each thing are wanted for the cart, by the place in the text."""

    @property
    def core(self) -> list[Word]:
        """The words that matter in that clause."""
        start, end = self.clause
        return [word for word in self.words if word.matters and start <= word.start < end]

    def reworded(self, text: str, vocabulary: Vocabulary) -> Self:
        """A question of the assistant's own making, which leans on nothing."""
        words, clause = tuple(vocabulary.words(text)), (0, len(text))
        unlinked = replace(self, mentions=(), pointer=None, follows_up=False)
        return replace(unlinked, text=text, words=words, clause=clause)

    def read_as(self, intent: str) -> Self:
        """With a built-in intent."""
        route = replace(self.route, specialist=INTENTS[intent].name, intent=intent)
        return replace(self, route=route)
