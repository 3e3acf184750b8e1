"""Google Merchant feeds: the plain form, with a row for each variant and an id for their group."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from deskhand.commerce.exports import plain
from deskhand.commerce.exports.plain_columns import OPTIONS, TRAITS
from deskhand.commerce.exports.sales import Calendar
from deskhand.commerce.products import Product
from deskhand.kit.imports import Imported
from deskhand.kit.rows import Row

COLUMNS = replace(
    plain.COLUMNS,
    name="a Google Merchant feed",
    marks=["item_group_id", "sale_price_effective_date", "google_product_category"],
    headers={
        **plain.COLUMNS.headers,
        "group": ["item_group_id"],
        "taxonomy": ["google_product_category"],
        "sale_period": ["sale_price_effective_date"],
    },
)

_CHOICES = [*OPTIONS, *TRAITS]
_OPTION_WORDS = {header for headers in OPTIONS.values() for header in headers}
_WORD = re.compile(r"\w+(?:['’.]\w+)*")
_BETWEEN_WORDS = " -–—,:;/|("


def products(rows: Sequence[Row], calendar: Calendar) -> Imported[Product]:
    groups = defaultdict[str, list[Row]](list)
    for row in rows:
        groups[row["group"]].append(row)
    shared = {
        group: {"id": group, "name": name}
        for group, items in groups.items()
        if group and (name := _name_as_variants(items))
    }
    rows = [_as_plain(row, shared.get(row["group"], {})) for row in rows]
    return plain.products(rows, calendar, hourly=True)


def _as_plain(row: Row, shared: dict[str, str]) -> Row:
    start, _, end = row["sale_period"].partition("/")
    cells = {**shared, "sku": row["sku"] or (row["id"] if shared else "")}
    if row["sale_period"]:
        cells |= {"sale_start": start.strip(), "sale_end": end.strip()}
    # Google's own category may be given as a number, which tells a shopper nothing.
    if not row["category"] and row["taxonomy"] and not row["taxonomy"].isdigit():
        cells["category"] = row["taxonomy"]
    return row.with_cells(cells)


def _name_as_variants(items: Sequence[Row]) -> str:
    """Empty where the group is not one product: some feeds use it for a whole range."""
    choices = [" ".join(item[field] for field in _CHOICES) for item in items]
    if len({item["name"] for item in items}) == 1:
        return items[0]["name"] if len(items) > 1 or any(items[0][f] for f in OPTIONS) else ""
    shared = set.intersection(*(_words(item["name"]) for item in items)) - _OPTION_WORDS
    unexplained = (
        _words(item["name"]) - shared - _words(choice) - _OPTION_WORDS
        for item, choice in zip(items, choices, strict=True)
    )
    are_variants = len(set(choices)) == len(items) and max(map(len, unexplained)) < len(shared)
    return _keeping(shared, items[0]["name"]) if are_variants else ""


def _words(text: str) -> set[str]:
    return set(_WORD.findall(text.casefold()))


def _keeping(words: set[str], title: str) -> str:
    """Such as `Linen Apron` from `Linen Apron - Red, Size S`."""
    name = _WORD.sub(lambda word: word[0] if word[0].casefold() in words else "", title)
    pieces = [piece for piece in name.split() if piece.strip(_BETWEEN_WORDS + ")")]
    return " ".join(pieces).strip(_BETWEEN_WORDS)
