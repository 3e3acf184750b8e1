"""Made-up conversations. Every share is the same however many there are."""

import random
import time
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate

from spellchecker import SpellChecker

from deskhand.handoff.records import State
from deskhand.identity.customers import Customer

YEAR = 365 * 24 * 3600
_STATES: dict[State | None, int] = {None: 76, "resolved": 12, "waiting": 4, "staff": 8}
_TURNS, _QUESTION_WORDS, _ANSWER_WORDS = 2, 10, 30


@dataclass(frozen=True)
class Chat:
    id: str
    at: float
    customer: Customer | None
    order: str
    turns: list[tuple[str, str]]
    state: State | None
    is_mine: bool


def commonest_words() -> list[str]:
    counted = Counter(SpellChecker().word_frequency.dictionary).most_common(20_000)
    return [word for word, _ in counted if word.isalpha()]


def chats(count: int) -> Iterator[Chat]:
    """Oldest first. Their words follow Zipf's law, as those of real text do."""
    chance, words, now = random.Random(1), commonest_words(), time.time()
    weights = list(accumulate(1 / rank for rank in range(1, len(words) + 1)))

    def text(length: int) -> str:
        return " ".join(chance.choices(words, cum_weights=weights, k=length)) + "."

    for number in range(count):
        name = " ".join(chance.sample(words, 2)).title()
        customer = Customer(id=str(number), name=name, email=f"c{number}@example.com")
        yield Chat(
            id=f"{chance.getrandbits(96):x}",
            at=now - YEAR * (1 - number / count),
            customer=customer if number % 3 == 0 else None,
            order=f"ORD-{500_000 + number}",
            turns=[(text(_QUESTION_WORDS), text(_ANSWER_WORDS)) for _ in range(_TURNS)],
            state=chance.choices(list(_STATES), list(_STATES.values()))[0],
            is_mine=number % 2 == 0,
        )
