"""Building variants and products from the fields that every catalogue shares."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from decimal import Decimal
from typing import TypeVar

from deskhand.commerce.exports.sales import Calendar
from deskhand.commerce.exports.stock import Stock
from deskhand.commerce.products import Product, Variant
from deskhand.kit.markup import one_line, plain_lines, safe_link
from deskhand.kit.rows import Row, RowError, first_text

T = TypeVar("T")
R = TypeVar("R")

PRICES = ["price", "sale_price", "compare_at_price"]
SALE_DATES = ["sale_start", "sale_end"]

_NO_CATEGORY = ("", "uncategorized", "uncategorised", "sem categoria")
_UNPRICED = (
    "on request",
    "price on request",
    "poa",
    "call for price",
    "sob consulta",
    "a combinar",
)
_BETWEEN_TAGS = re.compile(r"[,;|\n]")
# A comma alone may be part of an address, so another address must follow it.
_BETWEEN_LINKS = re.compile(r"\n|[,;| ](?=https?://|/media/)")


def variant_of(
    row: Row, options: Mapping[str, str], stock: Stock, calendar: Calendar, *, hourly: bool = False
) -> Variant:
    """`hourly` is for platforms whose sales start and end at a time of day."""
    price = None if row.keyword("price") in _UNPRICED else row.amount("price")
    sale_price, earlier = (
        row.amount(field) if row.has(field) else None
        for field in ("sale_price", "compare_at_price")
    )
    if _undercuts(sale_price, price) and calendar.is_on_sale(row, by_the_hour=hourly):
        price, earlier = sale_price, price
    return Variant(
        sku=sku_of(row),
        options={one_line(name): one_line(value) for name, value in options.items() if value},
        price=price,
        compare_at_price=earlier if price is not None and earlier and earlier > price else None,
        **stock._asdict(),
    )


def sku_of(row: Row) -> str:
    """A SKU that a spreadsheet has ruined is no reason to lose the product."""
    with suppress(RowError):
        return row.code("sku") if row.has("sku") else ""
    return ""


def usable(sources: Iterable[T], read: Callable[[T], R], skipped: list[RowError]) -> list[R]:
    """One bad variant leaves the others on sale."""
    results = []
    for source in sources:
        try:
            results.append(read(source))
        except RowError as error:
            skipped.append(error)
    return results


def product_of(
    rows: Sequence[Row], variants: Sequence[Variant], details: Mapping[str, str] | None = None
) -> Product | None:
    """Each field comes from the first row that fills it. `details` become description lines."""
    name = one_line(first_text(rows, "name"))
    if not name:
        raise RowError(rows[0].number, "the name is missing")
    if not variants:
        return None
    category, *other_categories = _categories(first_text(rows, "category")) or [""]
    tags = [*map(one_line, _BETWEEN_TAGS.split(first_text(rows, "tags"))), *other_categories]
    sku = sku_of(rows[0])
    return Product(
        id=rows[0].code("id"),
        sku="" if sku in (rows[0].code("id"), *(variant.sku for variant in variants)) else sku,
        name=name,
        category=category,
        brand=one_line(first_text(rows, "brand")),
        description=_description(rows, details or {}),
        tags=tuple(dict.fromkeys(filter(None, tags))),
        url=safe_link(first_text(rows, "url")),
        image=_first_link(first_text(rows, "image") or first_text(rows, "other_image")),
        variants=tuple(variants),
    )


def _undercuts(sale_price: Decimal | None, price: Decimal | None) -> bool:
    # Some shops fill the sale column with zero for "no sale".
    return sale_price is not None and sale_price > 0 and (price is None or sale_price < price)


def _categories(text: str) -> list[str]:
    """From a path such as `Home > Mugs` on each line: the narrowest name, then the others."""
    paths = [[one_line(name) for name in line.split(">")] for line in text.splitlines()]
    names = [name for path in sorted(paths, key=len, reverse=True) for name in reversed(path)]
    return [name for name in dict.fromkeys(names) if name.casefold() not in _NO_CATEGORY]


def _description(rows: Sequence[Row], details: Mapping[str, str]) -> str:
    summary, body = (plain_lines(first_text(rows, field)) for field in ("summary", "description"))
    if first_text(rows, "description") == first_text(rows, "name"):
        body = []
    said = set(body)
    features = plain_lines(first_text(rows, "features"))
    lines = [one_line(f"{label}: {value}") for label, value in details.items() if value]
    return "\n".join([*(line for line in summary if line not in said), *body, *features, *lines])


def _first_link(text: str) -> str | None:
    links = (safe_link(part.rstrip(",;| ")) for part in _BETWEEN_LINKS.split(text))
    return next(filter(None, links), None)
