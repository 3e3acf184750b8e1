"""A small shop, the questions that it is asked, and true answers to them."""

import csv
import random
import re
from collections.abc import Iterator
from dataclasses import asdict, dataclass, fields
from itertools import cycle, islice, product
from pathlib import Path
from string import ascii_lowercase

ANSWER_TOKENS = 200

_KINDS = (
    "tent",
    "backpack",
    "lantern",
    "stove",
    "jacket",
    "hammock",
    "kayak",
    "helmet",
    "cooler",
    "paddle",
)
_RANGES = {"Ridge": "light", "Harbor": "sturdy", "Meadow": "simple"}
_OPENINGS = ("", "Hi, ", "Hello, ", "Hey, ", "Good morning, ")
_CLOSINGS = ("?", ", please?", "? Thanks", "? Thank you")
_PHRASINGS = (
    "which {}s do you sell",
    "could you show me your {}s",
    "do you have a {}",
    "can you recommend a {} for a weekend trip",
    "what {}s do you have",
)
_ADVICE = (
    " Think first about how often you will go out and how far you will carry it."
    " A lighter one is easier on long walks, while a heavier one tends to last longer."
    " Whichever you choose, let it dry before you put it away, and keep it out of the sun."
    " Tell me a little more about your plans and I can help you narrow things down."
)


@dataclass(frozen=True)
class Product:
    product_id: str
    name: str
    category: str
    price: str
    in_stock: bool
    description: str


PRODUCTS = [
    Product(
        product_id=f"P{number:03}",
        name=f"{name} {kind.title()}",
        category=f"{kind.title()}s",
        price=f"{39 + 7 * number}.99",
        in_stock=True,
        description=f"A {quality} {kind} for weekend trips and longer journeys.",
    )
    for number, (kind, (name, quality)) in enumerate(product(_KINDS, _RANGES.items()), start=1)
]


def questions() -> Iterator[str]:
    """A thousand wordings in a fixed order, so that no round is answered from a cache."""
    wordings = [
        f"{opening}{phrasing.format(kind)}{closing}"
        for opening, phrasing, kind, closing in product(_OPENINGS, _PHRASINGS, _KINDS, _CLOSINGS)
    ]
    random.Random(0).shuffle(wordings)
    return cycle(wordings)


def write_business(folder: Path) -> None:
    (folder / "catalog").mkdir(parents=True)
    (folder / "deskhand.toml").write_text(
        'name = "Paced Outfitters"\n\n'
        "[limits]\nmessages_per_minute = 100000\nnew_visitors_per_minute = 100000\n"
    )
    with (folder / "catalog" / "products.csv").open("w", newline="") as file:
        writer = csv.DictWriter(file, [field.name for field in fields(Product)])
        writer.writeheader()
        writer.writerows(map(asdict, PRODUCTS))


def kind_named_in(text: str) -> str:
    return next(kind for kind in _KINDS if kind in text.lower())


def products_named_in(text: str) -> list[Product]:
    kind = kind_named_in(text)
    return [item for item in PRODUCTS if item.category == f"{kind.title()}s"]


def answer_tokens(question: str, serial: int) -> list[str]:
    """No two are alike, so the text that a shopper received tells which reply it was."""
    prices = "".join(f" The {it.name} costs ${it.price}." for it in products_named_in(question))
    opening = _tokens(f"Hello {_name(serial)}, here is what I found for you.{prices}")
    return [*opening, *islice(cycle(_tokens(_ADVICE)), ANSWER_TOKENS - len(opening) - 1), "."]


def _tokens(text: str) -> list[str]:
    """As a real tokenizer would, this splits a price in several."""
    return re.findall(r" ?(?:\w+|\S)", text)


def _name(serial: int) -> str:
    return "J" + "".join(ascii_lowercase[int(digit)] for digit in str(serial))
