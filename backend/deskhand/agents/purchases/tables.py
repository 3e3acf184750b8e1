"""The two tables that a query sees, filled with one customer's orders."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from functools import cache
from typing import Literal

from deskhand.actions.goods import find_goods
from deskhand.agents.purchases.sandbox import Row, Table
from deskhand.commerce.catalog import Catalog
from deskhand.commerce.orders import Order

Kind = Literal["text", "status", "day", "month", "number", "money"]

_OF_AN_ORDER: dict[str, Kind] = {
    "order_id": "text",
    "status": "status",
    "placed_on": "day",
    "month": "month",
    "year": "text",
}
COLUMNS: dict[str, dict[str, Kind]] = {
    "orders": _OF_AN_ORDER | {"delivered_on": "day", "total": "money"},
    # An item repeats its order's facts, so that no question needs a join.
    "items": _OF_AN_ORDER
    | {
        "product": "text",
        "category": "text",
        "quantity": "number",
        "price": "money",
        "amount": "money",
    },
}
LONGEST_NAME = 200


def tables_of(orders: Sequence[Order], catalog: Catalog) -> list[Table]:
    rows = {"orders": list(map(_order_row, orders)), "items": list(_item_rows(orders, catalog))}
    return [
        Table(name, {column: _declared(kind) for column, kind in columns.items()}, rows[name])
        for name, columns in COLUMNS.items()
    ]


def _declared(kind: Kind) -> str:
    return "NUMERIC" if kind in ("number", "money") else "TEXT COLLATE NOCASE"


def _order_row(order: Order) -> Row:
    delivered = order.delivered_on.isoformat() if order.delivered_on else None
    return *_facts(order), delivered, _stored(order.total)


def _item_rows(orders: Sequence[Order], catalog: Catalog) -> Iterator[Row]:
    goods_of = cache(lambda item: find_goods(catalog, item))
    for order in orders:
        for item in order.items:
            goods = goods_of(item)
            category = goods.product.category[:LONGEST_NAME] if goods else ""
            amount = None if item.price is None else item.price * item.quantity
            figures = item.quantity, _stored(item.price), _stored(amount)
            yield *_facts(order), item.name[:LONGEST_NAME], category or None, *figures


def _facts(order: Order) -> Row:
    day = order.placed_on.isoformat() if order.placed_on else None
    return order.id, order.status, day, day and day[:7], day and day[:4]


def _stored(amount: Decimal | None) -> float | None:
    """A float gives back any 15 digits as they were, and the sandbox adds them as decimals."""
    return None if amount is None else float(amount)
