"""What a row says about stock."""

import re
from typing import NamedTuple

from deskhand.commerce.products import Delay
from deskhand.kit.rows import YES_OR_NO, Row


class Stock(NamedTuple):
    in_stock: bool | None = None
    quantity: int | None = None
    delay: Delay | None = None


UNKNOWN = Stock()
IN_STOCK = Stock(True)
SOLD_OUT = Stock(False)
BACKORDER = Stock(delay="backorder")

_ROUGHLY_SOME = re.compile(r"(?:ca\.?|about|approx\.?|[~>]) ?[1-9]\d*|[1-9]\d* ?\+", re.IGNORECASE)
_WORDS = {
    IN_STOCK: "in stock, instock, available, low stock, limited availability, limited, unlimited, "
    "em estoque, disponivel, pronta entrega, ilimitado",
    SOLD_OUT: "out of stock, outofstock, sold out, soldout, unavailable, not available, "
    "discontinued, esgotado, sem estoque, fora de estoque, indisponivel",
    BACKORDER: "backorder, back order, on backorder, onbackorder, backordered, "
    "available for order, made to order, build to order, sob encomenda",
    Stock(delay="preorder"): "preorder, pre order, pre venda",
    UNKNOWN: "untracked, not tracked",
}
AVAILABILITY = {
    **{word: IN_STOCK if yes else SOLD_OUT for word, yes in YES_OR_NO.items()},
    **{word: stock for stock, words in _WORDS.items() for word in words.split(", ")},
}


def counted(row: Row, field: str = "quantity") -> Stock:
    amount = row.decimal(field)
    if amount is None:
        return UNKNOWN
    if amount <= 0:
        return Stock(False, 0)
    # Goods sold by length or weight have no count of pieces.
    return Stock(True, int(amount)) if amount == int(amount) else IN_STOCK


def stated_and_counted(row: Row) -> Stock:
    """The in-stock column wins, and a count that contradicts it is not shown."""
    stated, count = _word_or_count(row, "in_stock"), _word_or_count(row, "quantity")
    if stated == UNKNOWN or (count.in_stock is not None and count.in_stock == stated.in_stock):
        return count
    # Here 1 means yes, not "one left".
    return IN_STOCK if stated.quantity == 1 else stated


def _word_or_count(row: Row, field: str) -> Stock:
    if not row.has(field):
        return UNKNOWN
    if _ROUGHLY_SOME.fullmatch(row[field]):
        return IN_STOCK
    if any(map(str.isdigit, row[field])):
        return counted(row, field)
    return row.choice(field, AVAILABILITY, "yes, no or a number") or UNKNOWN
