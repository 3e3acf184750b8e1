"""A made-up business's files. A smaller one's products and articles begin a larger one's."""

import csv
import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from functools import cache
from pathlib import Path

from benchmarks.wide.text import WORDS, Writer
from deskhand.identity.customers import Customer

_SETTINGS = """name = "Wide Stores"
origins = ["http://localhost:*", "http://127.0.0.1:*"]

[actions]
return_days = 60

[limits]
messages_per_minute = 100000
a2a_messages_per_minute = 100000
new_visitors_per_minute = 100000
mcp_requests_per_minute = 100000
"""
_STATUSES = {"delivered": 70, "shipped": 12, "processing": 12, "cancelled": 4, "refunded": 2}
_ORDERS_A_CUSTOMER = 3


@dataclass(frozen=True)
class Size:
    products: int
    articles: int
    orders: int
    conversations: int

    def times(self, factor: float) -> "Size":
        return Size(*(round(count * factor) for count in vars(self).values()))


USUAL = Size(products=1000, articles=100, orders=5000, conversations=5000)
TENFOLD = USUAL.times(10)


@dataclass(frozen=True)
class Product:
    id: str
    name: str
    category: str
    brand: str
    price: float
    description: str
    variants: Sequence[Mapping[str, object]]


@dataclass(frozen=True)
class Order:
    id: str
    customer: Customer
    status: str
    days_old: int
    items: Sequence[Product]


@cache
def products(size: Size) -> list[Product]:
    writer = Writer(1)
    return [_product(writer, number) for number in range(size.products)]


@cache
def articles(size: Size) -> list[dict[str, str]]:
    writer = Writer(2)
    return [_article(writer, number) for number in range(size.articles)]


@cache
def orders(size: Size) -> list[Order]:
    writer = Writer(3)
    return [_order(writer, number, size) for number in range(size.orders)]


def write_business(folder: Path, size: Size) -> None:
    for part in ("catalog", "articles", "orders"):
        (folder / part).mkdir(parents=True)
    (folder / "deskhand.toml").write_text(_SETTINGS)
    (folder / "articles/help.json").write_text(json.dumps(articles(size), indent=1))
    _write_csv(folder / "catalog/products.csv", [r for p in products(size) for r in _variants(p)])
    _write_csv(folder / "orders/orders.csv", [row for o in orders(size) for row in _lines(o)])


def _product(writer: Writer, number: int) -> Product:
    about = writer.subject()
    model = writer.choice(["", "", " Pro", " Mini", " II", f" {writer.randrange(100, 900, 10)}"])
    name = f"{about['brand']} {writer.choice(WORDS['ranges'])}{model} {about['kind'].capitalize()}"
    opening = writer.fill("This {quality} {kind} in {material} is made for {use}.", about)
    details = writer.prose(WORDS["product_sentences"], writer.randint(2, 6), about)
    sizes = WORDS["departments"][about["department"]].get("sizes")
    colors = writer.sample(WORDS["colors"], 1 if sizes else writer.choice([1, 1, 2, 3]))
    variants = [
        {"size": size, "color": color, "quantity": max(0, writer.randint(-5, 40))}
        for color in colors
        for size in sizes or [""]
    ]
    price = round(writer.lognormvariate(4, 0.7)) + 0.99
    category, description = about["kind"].capitalize(), f"{opening} {details}"
    return Product(f"W{number:05}", name, category, about["brand"], price, description, variants)


def _article(writer: Writer, number: int) -> dict[str, str]:
    about, topics = writer.subject(), list(WORDS["topics"].items())
    topic, words = topics[number % len(topics)]
    sections = [
        f"## {heading}\n\n{writer.fill(said)} {writer.prose(WORDS['article_sentences'], 3, about)}"
        for heading, said in zip(
            ("In short", "Details", "Good to know"), words["says"], strict=True
        )
    ]
    title = f"{topic}: {about['department']} in {about['city']}"
    return {"id": f"help-{number}", "title": title, "content": "\n\n".join(sections)}


def _order(writer: Writer, number: int, size: Size) -> Order:
    buyer = writer.randrange(max(1, size.orders // _ORDERS_A_CUSTOMER))
    name = WORDS["people"][buyer % len(WORDS["people"])]
    customer = Customer(id=str(buyer), name=name, email=f"c{buyer}@example.com")
    status = writer.choices(list(_STATUSES), list(_STATUSES.values()))[0]
    days_old = (
        writer.randint(1, 3) if status in ("processing", "shipped") else writer.randint(7, 365)
    )
    items = writer.sample(products(size), writer.choice([1, 1, 2, 3]))
    return Order(f"ORD-{500_000 + number}", customer, status, days_old, items)


def _variants(product: Product) -> Iterator[dict[str, object]]:
    own = {name: value for name, value in vars(product).items() if name != "variants"}
    for number, variant in enumerate(product.variants):
        yield own | dict(variant) | ({"description": ""} if number else {})


def _lines(order: Order) -> Iterator[dict[str, object]]:
    placed = datetime.now(UTC).date() - timedelta(order.days_old)
    due, has_left = placed + timedelta(5), order.status in ("shipped", "delivered")
    for item in order.items:
        yield {
            "order_id": order.id,
            "email": order.customer.email,
            "customer_id": order.customer.id,
            "status": order.status,
            "placed_on": placed,
            "estimated_delivery": due,
            "delivered_on": due if order.status == "delivered" else "",
            "carrier": "UPS" if has_left else "",
            "tracking_number": f"1Z999AA10{order.id[4:]}784" if has_left else "",
            "total": f"{sum(each.price for each in order.items):.2f}",
            "item": item.name,
            "quantity": 1,
            "price": item.price,
        }


def _write_csv(file: Path, rows: Sequence[Mapping[str, object]]) -> None:
    with file.open("w", newline="", encoding="utf-8") as opened:
        writer = csv.DictWriter(opened, list(rows[0]))
        writer.writeheader()
        writer.writerows(rows)
