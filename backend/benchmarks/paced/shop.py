"""A small shop, and its shoppers' questions. The peers read it too, so it needs no package."""

import csv
import json
import random
from collections.abc import Iterator
from dataclasses import asdict, dataclass, fields
from itertools import cycle, product
from pathlib import Path

_SITE = "https://shop.example"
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
_OPENINGS = ("", "Hi, ", "Hello, ", "Hey, ", "Good morning, ", "Hi there, ", "Ok, ", "Sorry, ")
_CLOSINGS = ("?", ", please?", "? Thanks", "? Thank you", "??", "? Cheers", "? Thanks a lot", "")
_FOR_PRODUCTS = (
    "which {}s do you sell",
    "could you show me your {}s",
    "do you have a {}",
    "can you recommend a {} for a weekend trip",
    "what {}s do you have",
    "can you suggest a good {}",
)


@dataclass(frozen=True)
class Product:
    product_id: str
    name: str
    category: str
    price: str
    in_stock: bool
    description: str
    url: str


@dataclass(frozen=True)
class Article:
    id: str
    title: str
    content: str
    url: str


PRODUCTS = [
    Product(
        product_id=f"P{number:03}",
        name=f"{name} {kind.title()}",
        category=f"{kind.title()}s",
        price=f"{39 + 7 * number}.99",
        in_stock=True,
        description=f"A {quality} {kind} for weekend trips and longer journeys.",
        url=f"{_SITE}/products/{name.lower()}-{kind}",
    )
    for number, (kind, (name, quality)) in enumerate(product(_KINDS, _RANGES.items()), start=1)
]

# By the word that a question about it holds: a title, the question, and the article's text.
_POLICIES = {
    "return": (
        "Returns Policy",
        "what is your return policy for a {}",
        "You can return an unused item within 30 days. A return label costs $6.50.",
    ),
    "shipping": (
        "Shipping Guide",
        "how much is shipping for a {}",
        "Standard shipping takes 5 business days. Standard shipping costs $7.95.",
    ),
    "warranty": (
        "Warranty Terms",
        "how long is the warranty on a {}",
        "The warranty covers faults for 2 years. A repair after the warranty costs $25.00.",
    ),
}
ARTICLES = [
    Article(key, title, content, f"{_SITE}/help/{key}")
    for key, (title, _, content) in _POLICIES.items()
]


def questions() -> Iterator[str]:
    """Two in three are about products. Any one comes again only after 5,759 others."""
    phrasings = [*_FOR_PRODUCTS, *(question for _, question, _ in _POLICIES.values())]
    wordings = [
        f"{opening}{phrasing.format(kind)}{closing}"
        for opening, phrasing, kind, closing in product(_OPENINGS, phrasings, _KINDS, _CLOSINGS)
    ]
    random.Random(0).shuffle(wordings)
    return cycle(wordings)


def write_business(folder: Path) -> None:
    for part in ("catalog", "articles"):
        (folder / part).mkdir(parents=True, exist_ok=True)
    (folder / "deskhand.toml").write_text(
        'name = "Paced Outfitters"\n\n'
        "[limits]\nmessages_per_minute = 100000\nnew_visitors_per_minute = 100000\n"
    )
    (folder / "articles" / "help.json").write_text(json.dumps(list(map(asdict, ARTICLES))))
    with (folder / "catalog" / "products.csv").open("w", newline="") as file:
        writer = csv.DictWriter(file, [field.name for field in fields(Product)])
        writer.writeheader()
        writer.writerows(map(asdict, PRODUCTS))


def kind_named_in(text: str) -> str:
    return next(kind for kind in _KINDS if kind in text.lower())


def products_named_in(text: str) -> list[Product]:
    kind = kind_named_in(text)
    return [item for item in PRODUCTS if item.category == f"{kind.title()}s"]


def article_named_in(text: str) -> Article | None:
    return next((article for article in ARTICLES if article.id in text.lower()), None)
